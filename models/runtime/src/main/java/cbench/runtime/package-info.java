/** HTTP, running steps and worker processes: all that the models have in common. */
@NullMarked
package cbench.runtime;

import org.jspecify.annotations.NullMarked;

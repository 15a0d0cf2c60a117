/** The process that hosts the generator and the backend. */
@NullMarked
package cbench.harness.rig;

import org.jspecify.annotations.NullMarked;

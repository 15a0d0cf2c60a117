/** The blocking and the staged interpreter, and the code that runs each kind of step. */
@NullMarked
package cbench.runtime.steps;

import org.jspecify.annotations.NullMarked;

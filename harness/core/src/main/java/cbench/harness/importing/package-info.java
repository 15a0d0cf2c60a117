/** Turns what was read from traces and logs into the text of a scenario. */
@NullMarked
package cbench.harness.importing;

import org.jspecify.annotations.NullMarked;

/** A whole run: its processes, its folder and its progress. */
@NullMarked
package cbench.harness.run;

import org.jspecify.annotations.NullMarked;

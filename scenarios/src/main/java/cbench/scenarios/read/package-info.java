/** Turns a scenario's tree into its records, and refuses what could not be measured. */
@NullMarked
package cbench.scenarios.read;

import org.jspecify.annotations.NullMarked;

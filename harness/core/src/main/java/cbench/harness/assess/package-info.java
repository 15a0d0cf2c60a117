/**
 * Pure functions that turn what was observed under load into a measurement, and decide whether it
 * is valid.
 */
@NullMarked
package cbench.harness.assess;

import org.jspecify.annotations.NullMarked;

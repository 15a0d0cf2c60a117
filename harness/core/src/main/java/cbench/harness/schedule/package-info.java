/**
 * Pure functions that choose the next trial from the results so far: rounds for a run, and pairs
 * for a gate.
 */
@NullMarked
package cbench.harness.schedule;

import org.jspecify.annotations.NullMarked;

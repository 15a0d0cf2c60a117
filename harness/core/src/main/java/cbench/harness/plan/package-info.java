/** From a scenario to trials: pure functions that decide what to measure, and what next. */
@NullMarked
package cbench.harness.plan;

import org.jspecify.annotations.NullMarked;

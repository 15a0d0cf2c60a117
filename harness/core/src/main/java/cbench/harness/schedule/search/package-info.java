/**
 * The search for the highest rate that meets a latency target. It reads no clock and sends nothing.
 */
@NullMarked
package cbench.harness.schedule.search;

import org.jspecify.annotations.NullMarked;

/** What a machine can measure, and what stands in the way. */
@NullMarked
package cbench.harness.doctor;

import org.jspecify.annotations.NullMarked;

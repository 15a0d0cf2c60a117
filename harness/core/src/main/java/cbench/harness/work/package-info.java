/**
 * The requests of a load point: what is drawn from the seed, and what each must cost and answer.
 */
@NullMarked
package cbench.harness.work;

import org.jspecify.annotations.NullMarked;

/** Measures cbench itself, from outside, against its targets and its peers. */
@NullMarked
package cbench.benchmark;

import org.jspecify.annotations.NullMarked;

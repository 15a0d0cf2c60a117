/** Brings a fresh server to a steady state, and times its CPU step there. */
@NullMarked
package cbench.harness.warmup;

import org.jspecify.annotations.NullMarked;

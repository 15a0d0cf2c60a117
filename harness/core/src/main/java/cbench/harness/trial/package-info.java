/** One trial: a fresh server is started, warmed up, measured at its load points and stopped. */
@NullMarked
package cbench.harness.trial;

import org.jspecify.annotations.NullMarked;

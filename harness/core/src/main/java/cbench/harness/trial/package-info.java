/**
 * One trial: a fresh server is started, warmed up, measured and stopped, and the figures judged.
 */
@NullMarked
package cbench.harness.trial;

import org.jspecify.annotations.NullMarked;

/**
 * What {@code run}, {@code reproduce} and {@code gate} share: the way from a plan to a report and
 * an exit code, and the user's consent to a stored scenario.
 */
@NullMarked
package cbench.harness.session;

import org.jspecify.annotations.NullMarked;

/**
 * Calls to a role in another process, as lines of JSON over its stdin and stdout. There is no
 * control port, and a role ends when its stdin closes, however its parent died.
 */
@NullMarked
package cbench.harness.channel;

import org.jspecify.annotations.NullMarked;

/**
 * Fills values into requests, and checks responses and captures values from them. It has no
 * sockets.
 */
@NullMarked
package cbench.harness.dynamic;

import org.jspecify.annotations.NullMarked;

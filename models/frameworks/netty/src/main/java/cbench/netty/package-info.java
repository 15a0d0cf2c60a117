/** The steps as a handler on Netty's HTTP server. */
@NullMarked
package cbench.netty;

import org.jspecify.annotations.NullMarked;

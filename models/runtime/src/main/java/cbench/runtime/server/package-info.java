/** The host of the built-in models: HTTP, event loops and worker processes. */
@NullMarked
package cbench.runtime.server;

import org.jspecify.annotations.NullMarked;

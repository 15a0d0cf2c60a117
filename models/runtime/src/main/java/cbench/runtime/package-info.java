/** What every server and worker process needs: its settings, its exit, failures and sockets. */
@NullMarked
package cbench.runtime;

import org.jspecify.annotations.NullMarked;

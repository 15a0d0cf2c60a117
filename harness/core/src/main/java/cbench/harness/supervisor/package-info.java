/** The role that starts, watches and ends processes on the server's host. */
@NullMarked
package cbench.harness.supervisor;

import org.jspecify.annotations.NullMarked;

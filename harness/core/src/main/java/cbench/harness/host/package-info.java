/** The server's machine: what it offers, the processes on it, and the probes that watch them. */
@NullMarked
package cbench.harness.host;

import org.jspecify.annotations.NullMarked;

/** Starts a contender's server, and sends it load while the probes watch. */
@NullMarked
package cbench.harness.server;

import org.jspecify.annotations.NullMarked;

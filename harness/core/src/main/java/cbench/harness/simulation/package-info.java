/**
 * A discrete-event simulation of one load on a model. It reads no clock and opens no socket. The
 * requests, their counting and the backends are those of a real run, and the model is known only by
 * its description.
 */
@NullMarked
package cbench.harness.simulation;

import org.jspecify.annotations.NullMarked;

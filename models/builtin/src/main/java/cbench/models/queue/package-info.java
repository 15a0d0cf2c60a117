/** The Redis job queue and the worker processes behind {@code queue-workers}. */
@NullMarked
package cbench.models.queue;

import org.jspecify.annotations.NullMarked;

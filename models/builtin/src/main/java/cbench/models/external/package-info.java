/** The descriptions of the servers in {@code models/external}. */
@NullMarked
package cbench.models.external;

import org.jspecify.annotations.NullMarked;

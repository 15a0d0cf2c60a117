/** The descriptions of the servers in {@code models/frameworks}. */
@NullMarked
package cbench.models.frameworks;

import org.jspecify.annotations.NullMarked;

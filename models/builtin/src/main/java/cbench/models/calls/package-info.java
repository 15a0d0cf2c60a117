/** The classes that the bundled scenarios name in {@code call} steps. */
@NullMarked
package cbench.models.calls;

import org.jspecify.annotations.NullMarked;

/** The options that several models share. */
@NullMarked
package cbench.models.options;

import org.jspecify.annotations.NullMarked;

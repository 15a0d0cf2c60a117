/** The built-in models, one file each. */
@NullMarked
package cbench.models;

import org.jspecify.annotations.NullMarked;

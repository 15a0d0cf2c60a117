/** The built-in models, one to a file. Each begins with {@code serve}, which is its mechanism. */
@NullMarked
package cbench.models;

import org.jspecify.annotations.NullMarked;

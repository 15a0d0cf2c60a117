/** What all parts of the harness share. */
@NullMarked
package cbench.harness;

import org.jspecify.annotations.NullMarked;

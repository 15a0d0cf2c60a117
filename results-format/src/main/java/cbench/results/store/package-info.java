/** Reads and writes {@code results.json}, and brings the results of earlier releases up to date. */
@NullMarked
package cbench.results.store;

import org.jspecify.annotations.NullMarked;

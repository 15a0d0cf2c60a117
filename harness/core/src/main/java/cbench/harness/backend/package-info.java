/** The stand-in for a database: it answers each call on a socket after the time asked. */
@NullMarked
package cbench.harness.backend;

import org.jspecify.annotations.NullMarked;

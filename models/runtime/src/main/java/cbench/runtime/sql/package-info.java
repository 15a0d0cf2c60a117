/** The PostgreSQL connection pool behind {@code sql} steps, and its settings. */
@NullMarked
package cbench.runtime.sql;

import org.jspecify.annotations.NullMarked;

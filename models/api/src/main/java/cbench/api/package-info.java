/** What a model implements, and the steps it runs. Depends on the JDK alone. */
@NullMarked
package cbench.api;

import org.jspecify.annotations.NullMarked;

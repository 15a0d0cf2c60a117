/** The JSON Schema of scenario files, for editors. */
@NullMarked
package cbench.scenarios.schema;

import org.jspecify.annotations.NullMarked;

/** Scenario files: their records, the parser and validation. */
@NullMarked
package cbench.scenarios;

import org.jspecify.annotations.NullMarked;

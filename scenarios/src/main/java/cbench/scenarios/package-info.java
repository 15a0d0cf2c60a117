/** The records of a validated scenario. The packages below this one read them from YAML. */
@NullMarked
package cbench.scenarios;

import org.jspecify.annotations.NullMarked;

/**
 * Changes a scenario's tree before it is read: overrides, variables and the environment. It also
 * decides which values may be stored.
 */
@NullMarked
package cbench.scenarios.expand;

import org.jspecify.annotations.NullMarked;

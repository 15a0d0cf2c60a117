/**
 * Declares every key of a scenario file once, with its form, its description and whether its value
 * may be stored. The readers, {@code --set}, the allow list and the JSON Schema all read these
 * declarations.
 */
@NullMarked
package cbench.scenarios.keys;

import org.jspecify.annotations.NullMarked;

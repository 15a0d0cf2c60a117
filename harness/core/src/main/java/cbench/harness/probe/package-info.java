/**
 * Measures what a server's processes use while they are under load, and what others take from its
 * cores.
 */
@NullMarked
package cbench.harness.probe;

import org.jspecify.annotations.NullMarked;

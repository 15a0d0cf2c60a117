/**
 * Turns a scenario into simulated measurements, and sizes the servers for a wanted rate. Nothing
 * here touches a process, a clock or a file.
 */
@NullMarked
package cbench.harness.predict;

import org.jspecify.annotations.NullMarked;

/** Gatling as a generator: the harness says what is due, and Gatling sends and times it. */
@NullMarked
package cbench.harness.gatling;

import org.jspecify.annotations.NullMarked;

/**
 * What the operating system says about this machine and its processes, and the system calls that
 * the JDK lacks.
 */
@NullMarked
package cbench.harness.os;

import org.jspecify.annotations.NullMarked;

/** The command line. Progress goes to stderr, and results to stdout. */
@NullMarked
package cbench.harness.cli;

import org.jspecify.annotations.NullMarked;

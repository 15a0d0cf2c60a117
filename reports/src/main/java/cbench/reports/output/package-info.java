/** Assembles the terminal's summary and the files of a report. */
@NullMarked
package cbench.reports.output;

import org.jspecify.annotations.NullMarked;

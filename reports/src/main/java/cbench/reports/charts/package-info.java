/** Charts as plain data, and their drawing by JFreeChart as SVG and PNG. */
@NullMarked
package cbench.reports.charts;

import org.jspecify.annotations.NullMarked;

/**
 * The figures that a claim, a table or a gate can name, each declared once in {@link
 * cbench.results.metrics.Metric}, with their units and histograms.
 */
@NullMarked
package cbench.results.metrics;

import org.jspecify.annotations.NullMarked;

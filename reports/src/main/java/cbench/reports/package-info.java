/**
 * Stores results, and turns them into verdicts, summaries and reports. Each step uses those above:
 *
 * <ol>
 *   <li>{@code Store} reads and checks the results, and {@code Metric} names their figures.
 *   <li>{@code Grid} holds a {@code Cell} for each contender and {@code Point}.
 *   <li>{@code Verdicts}, {@code Ranking} and {@code GateVerdict} judge the cells.
 *   <li>{@code Findings}, {@code Caveats} and {@code Decision} put that into words, and {@code
 *       Gallery} chooses the charts.
 *   <li>{@code Report}, {@code Summary}, {@code GateText} and {@code Comparison} assemble the
 *       outputs.
 * </ol>
 */
@NullMarked
package cbench.reports;

import org.jspecify.annotations.NullMarked;

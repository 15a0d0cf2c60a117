package cbench.reports.charts;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;

/**
 * Panels under one title. Line panels with equal axes get the same scale.
 *
 * @param title the question that the chart answers
 * @param subtitle what is plotted, so that the image can stand alone
 * @param caption how to read the chart; a report shows it beside the image
 * @param warnings what weakens the figures; they are drawn in the image, and so travel with it
 */
@RecordBuilder
public record Chart(
    String title,
    String subtitle,
    String caption,
    List<String> warnings,
    List<LegendEntry> legend,
    List<? extends Panel> panels)
    implements ChartBuilder.With {

  /** Stands for a chart that has nothing to show. No chart without panels can be drawn. */
  public static final Chart EMPTY = new Chart("", "", "", List.of(), List.of(), List.of());

  /** Says what the marks of one style mean. */
  public record LegendEntry(String label, Style style) {}
}

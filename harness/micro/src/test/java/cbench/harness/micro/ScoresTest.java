package cbench.harness.micro;

import static org.assertj.core.api.Assertions.assertThat;

import cbench.reports.figures.ScoreChart.Score;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScoresTest {
  @Test
  void aRowWithoutAFigureIsMissing() {
    var scores = new Scores(List.of(new Score("a", 1, 0), new Score("b", Double.NaN, 0)));
    assertThat(scores.missing(List.of("a", "b", "c"))).containsExactly("b", "c");
  }
}

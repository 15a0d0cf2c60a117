package cbench.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
  @ParameterizedTest
  @CsvSource({"15, AIM_MET", "50, MET", "50.1, MISSED", "NaN, MISSED"})
  void judgesAFigureWhereLessIsBetter(double figure, Row.Verdict verdict) {
    assertThat(Target.atMost(50, 15, "").judge("", figure, "").verdict()).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource({"1.2, AIM_MET", "1, MET", "0.999, MISSED", "NaN, MISSED"})
  void judgesAFigureWhereMoreIsBetter(double figure, Row.Verdict verdict) {
    assertThat(Target.atLeast(1, 1.2, "").judge("", figure, "").verdict()).isEqualTo(verdict);
  }

  @Test
  void aFigureWithoutATargetPassesIfItWasMeasured() {
    Row row = Target.none("× Tomcat").judge("Pool", 0.5, "");
    assertThat(row.passes()).isTrue();
    assertThat(Row.table(List.of(row))).endsWith("| Pool | 0.5× Tomcat |  |  |  | no target |");
    assertThat(Target.none("").judge("Pool", Double.NaN, "").passes()).isFalse();
  }

  @Test
  void printsEachValueInItsOwnColumn() {
    Row row = Target.atMost(200, 100, " MB").judge("Memory", 234.5678, "a|b");
    assertThat(Row.table(List.of(row)))
        .endsWith("| Memory | 235 MB | a\\|b | ≤ 200 MB | ≤ 100 MB | **missed** |");
  }

  @Test
  void readsTheMedianOfWrkAndOfWrk2() {
    CommandLineTool wrk = CommandLineTool.wrk(null, "wrk");
    assertThat(
            wrk.medianMicros(
                "Latency 1.00ms 2.00us 3.00ms 87.50%  \n  Req/Sec 1k\n     50%  310.00us\n"))
        .isEqualTo(310);
    assertThat(wrk.medianMicros(" 50.000%    2.50ms\n 75.000%    3.00ms\n")).isEqualTo(2500);
  }
}

package cbench.harness.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import picocli.CommandLine.TypeConversionException;

class WrkValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-s post.lua | -s is an option of wrk; use --method",
        "--u_latency | -U is an option of wrk2; latency always runs",
        "-z10s | -z is an option of hey; use -d",
        "-n 200 | -n is an option of hey; use a rate and a duration",
        "-host shop | -host is an option of hey; use -H 'Host: NAME'",
        "-disable-keepalive | -disable-keepalive is an option of hey; use -H",
        "--nonsense 5 | unknown option --nonsense;",
        "second | give only one URL"
      })
  void namesTheEquivalentOfAnOptionAndLeavesTheUrlOut(String options, String message) {
    var load = new CommandLine(new LoadCommand());
    assertThatThrownBy(
            () -> {
              load.parseArgs(("-c 5 " + options + " http://127.0.0.1:1/?secret").split(" ", 0));
              load.<LoadCommand>getCommand().call();
            })
        .hasMessageStartingWith(message)
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @CsvSource({"2000, 2000", "2k, 2000", "1.1K, 1100", "1M, 1000000", "0.5, 0.5", "100/s, 100"})
  void readsNumbers(String text, double number) {
    assertThat(WrkValues.number(text)).isEqualTo(number);
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "-1", "1.5", "1,000", "2M", "NaN", ""})
  void refusesWhatIsNoCount(String text) {
    assertThatThrownBy(() -> WrkValues.count(text))
        .isInstanceOf(TypeConversionException.class)
        .hasMessageContaining("'" + text + "'");
  }

  @ParameterizedTest
  @CsvSource({"30, PT30S", "30s, PT30S", "0.5, PT0.5S", "250ms, PT0.25S", "2m, PT2M", "1h, PT1H"})
  void readsDurations(String text, Duration duration) {
    assertThat(WrkValues.duration(text)).isEqualTo(duration);
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:8080, http://localhost:8080",
    "http://my_app:80/a b?q={1}|50%, http://my_app:80/a%20b?q=%7B1%7D%7C50%25",
    "HTTPS://[::1]/?a[]=%20, HTTPS://[::1]/?a[]=%20",
    "http://[::1]/a[0], http://[::1]/a%5B0%5D"
  })
  void readsUrls(String text, String url) {
    assertThat(WrkValues.url(text)).hasToString(url);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ftp://secret@a",
        "http://me:secret/x@a",
        "http://a:99999/?secret",
        "http:///secret",
        "http://[secret"
      })
  void refusesUrlsWithoutQuotingThem(String text) {
    assertThatThrownBy(() -> WrkValues.url(text))
        .isInstanceOf(BadUsage.class)
        .hasMessageNotContaining("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"secret", "A: secret\r\nB: 1", "A b: secret", "Content-Length: secret"})
  void refusesHeadersWithoutQuotingThem(String text) {
    assertThatThrownBy(() -> WrkValues.header(text))
        .isInstanceOf(BadUsage.class)
        .hasMessageNotContaining("secret");
  }
}

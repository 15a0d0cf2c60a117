package cbench.harness.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import cbench.harness.BadUsage;
import cbench.scenarios.DataFile;
import cbench.scenarios.Place;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

final class CsvFileTest {
  @TempDir private Path folder;

  static Stream<String> savedForms() {
    return Stream.of(
        "name,city\nZoë,\"Ulm, Donau\"\nb c,Graz\n",
        "\ufeffNAME;City\r\nZoë;Ulm, Donau\r\nb c;Graz",
        "sep=;\nCustomers, all;;\n;;\nid;name;city;\n1;Zoë;Ulm, Donau;\n;;;\n\n2;b c;Graz;\n",
        "name\n\nname\tage\tcity\nZoë\t\tUlm, Donau\nb c\t3\tGraz\n",
        " City , Name\r \"Ulm, Donau\" , Zoë\rGraz, b c \r",
        "name|city\nZoë|Ulm, Donau\nname|city\nb c|Graz\n");
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aFileAsPeopleSaveItGivesTheSameRows(String text) throws IOException {
    assertThat(read(text.getBytes(UTF_8), "name", "city")).isEqualTo("Zoë|Ulm, Donau|b c|Graz|");
  }

  @Test
  void excelsUnicodeTextIsRead() throws IOException {
    assertThat(read("\ufeffname\tcity\r\nZoë\tUlm\r\n".getBytes(UTF_16LE), "name"))
        .isEqualTo("Zoë|");
  }

  @Test
  void oneColumnMayHoldAnySeparator() throws IOException {
    assertThat(read("name\n1,5\n\"a;b\"\n".getBytes(UTF_8), "name")).isEqualTo("1,5|a;b|");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          nmae,city/secret,b      | no column 'name'; a row at its top must name each column once (did you mean 'nmae'?)
          secret,b/c,d            | no column 'name'
          name,Name/secret,b      | several columns called 'name'
          name,city/secret,b,c    | 3 values on line 2, but 2 columns named on line 1
          name,city/a,b//secret   | 1 value on line 4
          name,city/a,b/`secret,c | a quote that is not closed
          name,city/,secret       | 'name' on line 2
          name,city               | no rows
          name,city/sécret,b      | save it as 'CSV UTF-8'
          //                      | is empty
          """)
  void aFaultIsNamedWithoutQuotingARow(String lines, String cause) throws IOException {
    Path file =
        Files.write(
            folder.resolve("a.csv"),
            lines.replace('/', '\n').replace('`', '"').getBytes(ISO_8859_1));
    var data =
        new DataFile(
            "a",
            file.toString(),
            false,
            "s.yaml:1",
            List.of(new DataFile.Column("name", Place.PATH, "s.yaml:2")));
    assertThatThrownBy(() -> CsvFile.read(data))
        .isInstanceOf(BadUsage.class)
        .message()
        .startsWith("s.yaml:")
        .contains(cause)
        .doesNotContain("secret");
  }

  @ParameterizedTest
  @ValueSource(strings = {"n/a", "#DIV/0!", "$1.5", ""})
  void textAmongNumbersIsNotSentAsAString(String cell) throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), "id,n\na,1\nb,null\nc," + cell + "\n");
    var data =
        new DataFile(
            "a", file.toString(), false, "", List.of(new DataFile.Column("n", Place.JSON, "")));
    assertThatThrownBy(() -> CsvFile.read(data))
        .hasMessageContaining("is text or empty on line 4, but not on line 2");
  }

  @Test
  void aFileOfManyChunksArrivesWhole() throws IOException {
    int rows = DataStore.CHUNK_BYTES / 5;
    DataFile data =
        file(
            IntStream.range(0, rows)
                .mapToObj(i -> i + "\n")
                .collect(joining("", "n\n", ""))
                .getBytes(UTF_8),
            "n");
    var tables = new DataTables();
    DataStore.fill(tables, List.of(data));
    var last = new Bytes();
    tables.get(data).write(rows - 1, 0, last);
    assertThat(tables.get(data).rows()).isEqualTo(rows);
    assertThat(new String(last.toArray(), UTF_8)).isEqualTo(Integer.toString(rows - 1));
  }

  private String read(byte[] bytes, String... columns) throws IOException {
    return new String(CsvFile.read(file(bytes, columns)), UTF_8).replace('\0', '|');
  }

  private DataFile file(byte[] bytes, String... columns) throws IOException {
    return new DataFile(
        "a",
        Files.write(folder.resolve("a.csv"), bytes).toString(),
        false,
        "",
        Stream.of(columns).map(name -> new DataFile.Column(name, Place.TEXT, "")).toList());
  }
}

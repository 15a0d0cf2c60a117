package cbench.runtime.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SqlSettingsTest {
  private static SqlSettings read(String postgres) {
    return SqlSettings.from(
            Map.of(
                "POSTGRES", postgres,
                "POSTGRES_POOL", "7",
                "CBENCH_SQL_0", "select 0",
                "CBENCH_SQL_1", "select 1"))
        .orElseThrow();
  }

  @Test
  void thereAreNoneWithoutAStatement() {
    assertThat(SqlSettings.from(Map.of("POSTGRES", "nonsense"))).isEmpty();
  }

  @Test
  void aBareAddressIsThePrivateServer() {
    List<String> statements = List.of("select 0", "select 1");
    assertThat(read("127.0.0.1:6000"))
        .isEqualTo(
            new SqlSettings(
                "127.0.0.1", 6000, "postgres", "cbench", "", Map.of(), 7, null, null, statements));
  }

  @ParameterizedTest
  @CsvSource({
    "postgresql://ann:pw@db:6000/shop?sslmode=require, ann, pw, db:6000/shop?sslmode=require",
    "postgres://ann@db, ann, '', db:5432/ann",
    "postgresql://a%40b:p%2F+w@[::1]/a%20b, a@b, p/+w, [::1]:5432/a+b",
    "postgresql://ann:p@w:#@db/shop, ann, p@w:#, db:5432/shop",
    "postgresql:///shop?user=a@b&password=pw&port=1, a@b, pw, localhost:1/shop",
    "postgresql://ann@db/shop?options=-c%20a=b, ann, '', db:5432/shop?options=-c+a%3Db"
  })
  void keepsTheLoginOutOfTheJdbcUrl(String url, String user, String password, String rest) {
    SqlSettings settings = read(url);
    assertThat(settings.user()).isEqualTo(user);
    assertThat(settings.password()).isEqualTo(password);
    assertThat(settings.jdbcUrl()).isEqualTo("jdbc:postgresql://" + rest);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mysql://ann:secret@db/shop",
        "postgresql://ann:secret%@db/shop",
        "postgresql://ann:12/secret@db/shop",
        "postgresql://ann:12?secret@db/shop?a=b",
        "postgresql://ann:secret@db:99999/shop"
      })
  void refusesWithoutQuotingThePassword(String url) {
    assertThatThrownBy(() -> read(url))
        .hasMessageContaining("POSTGRES")
        .hasMessageNotContaining("secret")
        .hasNoCause();
  }
}

package cbench.scenarios.read;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class TransactionsTest {
  private static String scenario(String sql) {
    return """
        contenders: reactor
        load: {rate: 1}
        requests:
          steps:
            - cpu: 1ms
            - sql: "%s"
        """
        .formatted(sql.replace("\"", "\\\""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          begin                                    | 'begin' opens a transaction
          BEGIN ISOLATION LEVEL SERIALIZABLE;      | 'begin' opens
          /* a /* b */ c */ Start\\n\\tTransaction | 'start' opens
          begin; select 1 -- ; commit              | 'begin' opens
          begin; select '; commit'                 | 'begin' opens
          begin; savepoint a; rollback to a        | 'begin' opens
          begin; commit and chain                  | 'begin' opens
          -- done\\nCOMMIT                         | 'commit' belongs to a transaction
          select 1; end                            | 'end' belongs
          rollback; begin; commit                  | 'rollback' belongs
          abort                                    | 'abort' belongs
          savepoint a                              | 'savepoint' belongs
          release savepoint a                      | 'release' belongs
          set local lock_timeout = 1; lock item    | 'set' only makes sense
          declare c cursor for select 1            | 'declare' only
          fetch 10 from c                          | 'fetch' only
          create temp table t (n int)              | 'create' only
          select pg_advisory_lock(1)               | an advisory lock
          select pg_advisory_unlock(1)             | an advisory lock
          """)
  void whatNeedsItsConnectionAfterTheStepIsRefused(String sql, String cause) {
    Samples.refusal(scenario(sql)).startsWith("s.yaml:6: sql: " + cause).contains("in one step");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "begin; update item set n = 1; commit",
        "START TRANSACTION; savepoint a; select 1; rollback to a; END;",
        "begin; lock item; commit and no chain",
        "set local work_mem = '1MB'; select 1",
        "do $body$ begin perform 1; commit; end $body$",
        "select 'it''s; begin', \"a;commit\", case when true then 1 end",
        "select E'\\\\'; begin'",
        "select pg_advisory_xact_lock(1)",
        "select pg_advisory_lock(1); select pg_advisory_unlock(1)",
        "update settings set beginning = 1"
      })
  void whatIsWholeInOneStepIsAllowed(String sql) {
    assertThat(Samples.read(scenario(sql)).variants().getFirst().dependencies().statements())
        .containsExactly(sql.replace("\\\\", "\\"));
  }
}

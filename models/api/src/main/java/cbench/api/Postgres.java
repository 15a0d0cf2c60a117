package cbench.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** A private PostgreSQL server, made afresh from the installed binaries. */
public final class Postgres {
  /** The environment variable in which a server finds its database. */
  public static final String VARIABLE = "POSTGRES";

  /** The one role that may log in. It has no password, and so is no superuser. */
  public static final String USER = "cbench";

  /** The database that {@link #USER} owns. */
  public static final String DATABASE = "postgres";

  /** Each worker process keeps a connection of its own, beyond the size of the pool. */
  private static final int SPARE_CONNECTIONS = 1_000;

  /** This ends a command in single-user mode, even inside quotes. */
  private static final String END = ";\n\n";

  private static final Need INITDB =
      new Need(
          "INITDB",
          List.of(
              "initdb",
              "/usr/lib/postgresql/[1-9][0-9]/bin/initdb",
              "/usr/pgsql-[1-9][0-9]/bin/initdb",
              "/opt/homebrew/opt/postgresql*/bin/initdb",
              "/usr/local/opt/postgresql*/bin/initdb",
              "/usr/local/pgsql/bin/initdb"),
          "apt install postgresql, dnf install postgresql-server, or brew install postgresql");

  private static final String SCRIPT =
      """
      set -eu
      if [ "$(id -u)" = 0 ]; then
        # PostgreSQL refuses to run as root.
        chown -R nobody .
        exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups sh "$0" "$@"
      fi
      export LC_ALL=C TZ=UTC
      postgres=${INITDB%/*}/postgres

      # On TERM it would wait for its clients; on QUIT it frees its shared memory and goes.
      trap 'kill -QUIT $!; wait; exit' TERM INT
      "$INITDB" -D data -U postgres -E UTF8 -A reject --no-sync >/dev/null &
      wait $!
      cat hba.conf >data/pg_hba.conf
      "$postgres" --single -j -F -D data -c exit_on_error=on -c log_checkpoints=off \\
        -c log_min_messages=error postgres <setup.sql >/dev/null &
      wait $!
      "$postgres" -D data -h 127.0.0.1 -p "$PORT" -k '' -N "$1" -c log_min_messages=fatal &
      wait $!
      """;

  private Postgres() {}

  /**
   * Returns a server that runs {@code setup} as {@link #USER}, and then listens on loopback.
   *
   * @param connections the size of the pool that will use it
   */
  public static Launch.Service service(int connections, List<String> setup) {
    var command = List.of("sh", "postgres.sh", Integer.toString(connections + SPARE_CONNECTIONS));
    String access = "host " + DATABASE + " " + USER + " 127.0.0.1/32 trust\n";
    var files = Map.of("postgres.sh", SCRIPT, "hba.conf", access, "setup.sql", commands(setup));
    return new Launch.Service(VARIABLE, new Script(command, files, List.of(INITDB)));
  }

  private static String commands(List<String> setup) {
    var commands = new ArrayList<String>();
    commands.add("CREATE ROLE " + USER + " LOGIN");
    commands.add("ALTER DATABASE " + DATABASE + " OWNER TO " + USER);
    commands.add("SET SESSION AUTHORIZATION " + USER);
    setup.forEach(statement -> commands.add(unsplittable(statement.strip())));
    if (!setup.isEmpty()) {
      // Otherwise autovacuum would change the queries' plans in the middle of a measurement.
      commands.add("VACUUM ANALYZE");
    }
    // The line break ends any comment.
    return commands.stream().map(command -> command + "\n" + END).collect(joining());
  }

  /** Returns the statement in a form that {@link #END} does not cut in two. */
  private static String unsplittable(String statement) {
    return statement.contains(END)
        ? "DO $$BEGIN EXECUTE convert_from(decode('%s', 'hex'), 'UTF8'); END$$"
            .formatted(HexFormat.of().formatHex(statement.getBytes(UTF_8)))
        : statement;
  }
}

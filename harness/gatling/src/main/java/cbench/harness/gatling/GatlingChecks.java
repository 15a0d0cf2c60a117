package cbench.harness.gatling;

import static io.gatling.javaapi.core.CoreDsl.jsonPath;
import static io.gatling.javaapi.core.CoreDsl.substring;
import static io.gatling.javaapi.http.HttpDsl.status;

import cbench.harness.dynamic.BodySearch;
import cbench.harness.dynamic.JsonSelector;
import cbench.harness.dynamic.JsonValue;
import cbench.harness.dynamic.RequestState;
import cbench.harness.dynamic.ResponseCheck;
import cbench.harness.dynamic.Text;
import io.gatling.core.session.Session;
import io.gatling.javaapi.core.CheckBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Has Gatling's own checks search a body, and reads what they have saved in the session. */
record GatlingChecks(Session session) implements BodySearch {
  /** Returns checks that never fail, since cbench judges what they find. */
  static List<CheckBuilder> of(
      ResponseCheck check,
      Function<io.gatling.javaapi.core.Session, @Nullable RequestState> state) {
    // Without a check of the status, Gatling would add one that fails the others.
    var checks = new ArrayList<CheckBuilder>(List.of(status().optional()));
    for (int i = 0; i < check.contains().size(); i++) {
      Text text = check.contains().get(i);
      checks.add(
          substring(session -> text.string(state.apply(session)))
              .optional()
              .saveAs("contains " + i));
    }
    for (JsonSelector path : check.paths()) {
      // Gatling would take a string for a template.
      checks.add(jsonPath(_ -> path.written()).ofObject().optional().saveAs(path.written()));
    }
    return checks;
  }

  @Override
  public boolean contains(int index, byte[] text) {
    return session.contains("contains " + index);
  }

  @Override
  public @Nullable JsonValue json(JsonSelector path) {
    return session.contains(path.written())
        ? JsonValue.of(session.attributes().apply(path.written()))
        : null;
  }
}

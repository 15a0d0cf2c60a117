package cbench.harness.gatling;

import static io.gatling.javaapi.core.CoreDsl.ByteArrayBody;
import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.doSwitch;
import static io.gatling.javaapi.core.CoreDsl.onCase;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.http;
import static java.util.Objects.requireNonNull;

import cbench.harness.data.DataTables;
import cbench.harness.dynamic.RequestState;
import cbench.harness.dynamic.ResponseCheck;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.RequestTemplate;
import io.gatling.core.action.Action;
import io.gatling.core.action.builder.ActionBuilder;
import io.gatling.core.session.Session;
import io.gatling.core.structure.ScenarioContext;
import io.gatling.javaapi.core.Choice;
import io.gatling.javaapi.core.Simulation;
import io.gatling.javaapi.http.HttpRequestActionBuilder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gatling's injectors can follow neither a given schedule nor a seed. So one user is injected, and
 * a {@link Dispatcher} sends a copy of its session through the HTTP action for every request.
 */
public final class LoadSimulation extends Simulation {
  private static final String CALL = "call";

  /** Gatling gives up just after the dispatcher has, which is what closes the connection. */
  private static final Duration GRACE = Duration.ofMillis(2);

  /** Gatling constructs a simulation itself, without arguments. */
  private static final AtomicReference<Staged> STAGED = new AtomicReference<>();

  private record Staged(LoadSpec spec, DataTables tables, CompletableFuture<Dispatcher> started) {}

  private @Nullable Action exit;

  static void stage(LoadSpec spec, DataTables tables, CompletableFuture<Dispatcher> started) {
    STAGED.set(new Staged(spec, tables, started));
  }

  public LoadSimulation() {
    Staged staged = requireNonNull(STAGED.get());
    LoadSpec spec = staged.spec();
    CompletableFuture<Dispatcher> started = staged.started();
    var kinds = new ArrayList<Choice.WithKey>();
    for (List<RequestTemplate> parts : RequestTemplate.of(spec.target())) {
      kinds.add(onCase(kinds.size()).then(request(spec, parts.getFirst())));
    }
    RequestTemplate opening = RequestTemplate.of(spec.target().opening()).getFirst().getFirst();
    kinds.add(onCase(Call.OPENING).then(request(spec, opening)));
    var request = doSwitch(session -> call(session.asScala()).kind()).on(kinds);
    var dispatch =
        action(
            (context, send) -> user -> started.complete(dispatcher(staged, context, user, send)));
    var finish =
        action(
            (_, next) -> {
              exit = next;
              return session -> call(session).ended(session);
            });
    setUp(scenario("load").exec(dispatch, request, finish).injectOpen(atOnceUsers(1)))
        .protocols(
            http.hostNameAliases(aliases(spec.target()))
                .shareConnections()
                .disableWarmUp()
                .disableCaching()
                .disableFollowRedirect()
                .disableAutoReferer()
                .disableUrlEncoding());
  }

  private Dispatcher dispatcher(Staged staged, ScenarioContext context, Session user, Action send) {
    return new Dispatcher(
        staged.spec(),
        staged.tables(),
        user.eventLoop(),
        context.coreComponents().clock()::nowMillis,
        call -> send.$bang(user.set(CALL, call)),
        () -> requireNonNull(exit).$bang(user));
  }

  /** Gatling takes the name for TLS from the URL, so another name must lead to the URL's host. */
  private static Map<String, List<String>> aliases(LoadSpec.Target target) {
    return target.https() && !target.serverName().equals(target.host())
        ? Map.of(target.serverName(), List.of(target.host()))
        : Map.of();
  }

  /** Users' text goes in through functions, as Gatling would take a string for a template. */
  private static HttpRequestActionBuilder request(LoadSpec spec, RequestTemplate template) {
    LoadSpec.Target target = spec.target();
    String origin = target.https() ? "https://" + target.serverName() : "http://" + target.host();
    String url = origin + ":" + target.port();
    boolean steps = target.sendsSteps();
    boolean idempotent = template.idempotent();
    Function<io.gatling.javaapi.core.Session, @Nullable RequestState> state =
        session -> call(session.asScala()).state();
    HttpRequestActionBuilder request =
        http("request")
            .httpRequest(
                _ -> template.method(),
                session ->
                    url
                        + template.path().string(state.apply(session))
                        + (steps ? call(session.asScala()).seedAndSteps() : ""));
    for (RequestTemplate.Header header : template.headers()) {
      String fixed = header.value().fixed() ? header.value().string(null) : null;
      request =
          request.header(
              header.name(),
              session -> fixed != null ? fixed : header.value().string(state.apply(session)));
    }
    if (template.hasBody()) {
      request = request.body(ByteArrayBody(session -> template.body().bytes(state.apply(session))));
    }
    ResponseCheck check = template.check();
    return (check == null ? request : request.check(GatlingChecks.of(check, state)))
        .requestTimeout(Duration.ofNanos(spec.timing().timeoutNanos()).plus(GRACE))
        .sign(
            (unsigned, session) -> {
              call(session.asScala()).sending(idempotent);
              return unsigned;
            })
        .transformResponse(
            (response, session) -> {
              call(session.asScala()).responded(response);
              return response;
            });
  }

  private static Call call(Session session) {
    return (Call) session.attributes().apply(CALL);
  }

  /** Makes an action that is given the one after it, and decides for itself when to go on. */
  private static io.gatling.javaapi.core.ActionBuilder action(
      BiFunction<ScenarioContext, Action, Consumer<Session>> body) {
    ActionBuilder builder = (context, next) -> new PlainAction(body.apply(context, next));
    return () -> builder;
  }
}

package cbench.harness.gatling;

import static io.gatling.javaapi.core.CoreDsl.atOnceUsers;
import static io.gatling.javaapi.core.CoreDsl.scenario;
import static io.gatling.javaapi.http.HttpDsl.http;
import static java.util.Objects.requireNonNull;

import cbench.harness.load.Drive;
import io.gatling.core.action.Action;
import io.gatling.core.action.builder.ActionBuilder;
import io.gatling.core.session.Session;
import io.gatling.core.structure.ScenarioContext;
import io.gatling.javaapi.core.Simulation;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gatling's injectors can follow neither a given schedule nor a seed. So one user is injected, and
 * a {@link Dispatcher} sends a copy of its session through the HTTP action for every request.
 */
public final class DriveSimulation extends Simulation {
  private static final String CALL = "call";

  /** Gatling gives up just after the dispatcher has, which is what closes the connection. */
  private static final Duration GRACE = Duration.ofMillis(2);

  /** Gatling constructs a simulation itself, without arguments. */
  private static final AtomicReference<Staged> STAGED = new AtomicReference<>();

  private record Staged(Drive drive, CompletableFuture<Dispatcher> started) {}

  private @Nullable Action exit;

  static void stage(Drive drive, CompletableFuture<Dispatcher> started) {
    STAGED.set(new Staged(drive, started));
  }

  public DriveSimulation() {
    Staged staged = requireNonNull(STAGED.get());
    Drive drive = staged.drive();
    String origin = drive.target().url().resolve("/").toString().replaceFirst("/$", "");
    var request =
        http("request")
            .get(session -> origin + call(session.asScala()).target())
            .requestTimeout(Duration.ofNanos(drive.timing().timeoutNanos()).plus(GRACE))
            .transformResponse(
                (response, session) -> {
                  call(session.asScala()).responded(response);
                  return response;
                });
    var dispatch =
        action(
            (context, send) ->
                user ->
                    staged
                        .started()
                        .complete(
                            new Dispatcher(
                                drive,
                                user.eventLoop(),
                                context.coreComponents().clock()::nowMillis,
                                call -> send.$bang(user.set(CALL, call)),
                                () -> requireNonNull(exit).$bang(user))));
    var finish =
        action(
            (_, next) -> {
              exit = next;
              return session -> call(session).ended();
            });
    setUp(scenario("drive").exec(dispatch, request, finish).injectOpen(atOnceUsers(1)))
        .protocols(
            http.shareConnections()
                .disableWarmUp()
                .disableCaching()
                .disableFollowRedirect()
                .disableAutoReferer()
                .disableUrlEncoding());
  }

  private static Call call(Session session) {
    return (Call) session.attributes().apply(CALL);
  }

  /** An action that is given the one after it, and decides for itself when to go on. */
  private static io.gatling.javaapi.core.ActionBuilder action(
      BiFunction<ScenarioContext, Action, Consumer<Session>> body) {
    ActionBuilder builder = (context, next) -> new PlainAction(body.apply(context, next));
    return () -> builder;
  }
}

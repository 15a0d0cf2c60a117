package cbench.harness.gatling;

import com.typesafe.scalalogging.Logger;
import io.gatling.core.action.Action;
import io.gatling.core.session.Session;
import java.util.function.Consumer;

/** A function as one of Gatling's actions, whose interface is a Scala trait. */
record PlainAction(Consumer<Session> body) implements Action {
  private static final Logger LOGGER = Logger.apply(PlainAction.class);

  @Override
  public String name() {
    return "cbench";
  }

  @Override
  public void execute(Session session) {
    body.accept(session);
  }

  @Override
  public Logger logger() {
    return LOGGER;
  }

  @Override
  public void com$typesafe$scalalogging$StrictLogging$_setter_$logger_$eq(Logger logger) {}
}

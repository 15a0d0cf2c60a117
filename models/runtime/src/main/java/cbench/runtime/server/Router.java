package cbench.runtime.server;

import cbench.api.Interpreter;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.api.Step;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides what an HTTP request asks for, so that every server refuses the same things alike. */
public final class Router {
  /** The longest request line and headers together. */
  public static final int MAX_HEAD_BYTES = Request.MAX_TARGET + 8_192;

  private static final String WORK = "/work";

  /** Where a request goes. */
  public sealed interface Route {

    /** Returns the reply, running any work through {@code steps} on this thread. */
    default Reply answer(Interpreter steps) {
      return this instanceof Work work ? steps.run(work.request()) : ((Answer) this).reply();
    }
  }

  /** A request for the model to run. */
  public record Work(Request request) implements Route {}

  /** A reply to send at once, without the model. */
  public record Answer(Reply reply) implements Route {}

  private final Map<Step.Kind, String> unsupported;
  private final Map<String, UnaryOperator<String>> pages = new ConcurrentHashMap<>();

  public Router(Map<Step.Kind, String> unsupported) {
    this.unsupported = unsupported;
  }

  void add(String path, UnaryOperator<String> page) {
    pages.put(path, page);
  }

  public Route route(String method, String target) {
    if (!method.equals("GET")) {
      // Empty, since the method may be HEAD.
      return answer(405, "");
    }
    if (target.length() > Request.MAX_TARGET) {
      return answer(400, "the path and query exceed " + Request.MAX_TARGET + " characters");
    }
    int mark = target.indexOf('?');
    int pathEnd = mark < 0 ? target.length() : mark;
    if (pathEnd == WORK.length() && target.startsWith(WORK)) {
      return work(target);
    }
    UnaryOperator<String> page = pages.get(target.substring(0, pathEnd));
    return page == null
        ? answer(404, "try /work?seed=1&steps=c1")
        : answer(200, page.apply(mark < 0 ? "" : target.substring(mark + 1)));
  }

  private Route work(String target) {
    Request request;
    try {
      request = Request.parse(target);
    } catch (IllegalArgumentException e) {
      return answer(400, String.valueOf(e.getMessage()));
    }
    Step.Kind refused = unsupported.isEmpty() ? null : firstUnsupported(request.steps());
    return refused == null
        ? new Work(request)
        : answer(501, "cannot run " + refused.key() + ": " + unsupported.get(refused));
  }

  private Step.@Nullable Kind firstUnsupported(List<Step> steps) {
    for (Step step : steps) {
      if (unsupported.containsKey(step.kind())) {
        return step.kind();
      }
      Step.Kind inner = step instanceof Step.Group group ? firstUnsupported(group.steps()) : null;
      if (inner != null) {
        return inner;
      }
    }
    return null;
  }

  private static Answer answer(int status, String body) {
    return new Answer(new Reply(status, body));
  }
}

package cbench.tomcat;

import cbench.api.Interpreter;
import cbench.api.Reply;
import cbench.runtime.server.Router;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;

/** Runs each request's steps on the thread that Tomcat gives it. */
final class WorkServlet extends HttpServlet {
  private final transient Router router = new Router(Map.of());
  private final transient Interpreter steps;

  WorkServlet(Interpreter steps) {
    this.steps = steps;
  }

  @Override
  protected void service(HttpServletRequest request, HttpServletResponse response)
      throws IOException {
    String query = request.getQueryString();
    String target = query == null ? request.getRequestURI() : request.getRequestURI() + '?' + query;
    Reply reply = router.route(request.getMethod(), target).answer(steps);
    byte[] body = reply.bytes();
    response.setStatus(reply.status());
    response.setContentType("text/plain");
    response.setContentLength(body.length);
    response.getOutputStream().write(body);
  }
}

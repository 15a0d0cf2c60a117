package cbench.spring;

import cbench.api.Reply;
import cbench.runtime.server.Router;
import java.util.Map;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** Turns a controller's parameters into a route, and a reply into Spring's response. */
public final class Http {
  private static final Router ROUTER = new Router(Map.of());

  private Http() {}

  public static Router.Route route(String seed, String steps) {
    return ROUTER.route("GET", "/work?seed=" + seed + "&steps=" + steps);
  }

  public static ResponseEntity<byte[]> response(Reply reply) {
    return ResponseEntity.status(reply.status())
        .contentType(MediaType.TEXT_PLAIN)
        .body(reply.bytes());
  }
}

package cbench.spring.mvc;

import cbench.api.Interpreter;
import cbench.spring.Http;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Runs each request's steps on the thread that Tomcat gives it. */
@RestController
final class WorkController {
  private final Interpreter interpreter;

  WorkController(Interpreter interpreter) {
    this.interpreter = interpreter;
  }

  @GetMapping("/work")
  ResponseEntity<byte[]> work(
      @RequestParam("seed") String seed,
      @RequestParam(name = "steps", defaultValue = "") String steps) {
    return Http.response(Http.route(seed, steps).answer(interpreter));
  }
}

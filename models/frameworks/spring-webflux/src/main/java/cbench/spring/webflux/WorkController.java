package cbench.spring.webflux;

import cbench.api.Reply;
import cbench.runtime.server.Router;
import cbench.spring.Http;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import reactor.core.publisher.Mono;

/** Returns each request's steps as a Mono, which WebFlux cancels if the client leaves. */
@RestController
final class WorkController {
  private final MonoInterpreter interpreter;

  WorkController(MonoInterpreter interpreter) {
    this.interpreter = interpreter;
  }

  @GetMapping("/work")
  Mono<ResponseEntity<byte[]>> work(
      @RequestParam("seed") String seed,
      @RequestParam(name = "steps", defaultValue = "") String steps) {
    Mono<Reply> reply =
        switch (Http.route(seed, steps)) {
          case Router.Work work -> interpreter.run(work.request());
          case Router.Answer answer -> Mono.just(answer.reply());
        };
    return reply.map(Http::response);
  }
}

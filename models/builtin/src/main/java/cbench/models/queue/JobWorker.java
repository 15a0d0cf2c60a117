package cbench.models.queue;

import cbench.api.Interpreter;
import cbench.api.Request;
import cbench.runtime.Lifetime;
import cbench.runtime.LineSocket;
import cbench.runtime.Startup;
import cbench.runtime.steps.BlockingInterpreter;
import java.io.IOException;

/** The main class of a queue's worker process. Its arguments are {@code HOST:PORT JOBS RESULTS}. */
public final class JobWorker {
  private JobWorker() {}

  public static void main(String[] args) throws IOException {
    Lifetime.bindToStdin();
    Interpreter steps = new BlockingInterpreter();
    String nextJob = Redis.pop(args[1]);
    try (LineSocket redis = LineSocket.connect(Startup.address(args[0]))) {
      String result = "ready";
      while (true) {
        // One round trip hands in a result and asks for more.
        redis.write(String.join("\n", Redis.push(args[2], result), nextJob));
        Redis.expectCount(redis.read());
        String[] job = Redis.readPopped(redis).split(" ", 2);
        result = String.join(" ", job[0], steps.run(Request.parse(job[1])).line());
      }
    }
  }
}

package cbench.models.queue;

import cbench.api.Interpreter;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.models.options.QueuePolicy;
import cbench.runtime.Lifetime;
import cbench.runtime.LineSocket;
import cbench.runtime.Startup;
import cbench.runtime.steps.BlockingInterpreter;
import java.io.IOException;

/**
 * The main class of a queue's worker process. Its arguments are {@code HOST:PORT JOBS RESULTS
 * NEWEST_FIRST MAX_WAIT_NANOS}.
 */
public final class JobWorker {
  private JobWorker() {}

  public static void main(String[] args) throws IOException {
    Lifetime.bindToStdin();
    Interpreter steps = new BlockingInterpreter();
    var policy = new QueuePolicy(Boolean.parseBoolean(args[3]), Long.parseLong(args[4]));
    String nextJob = Redis.pop(args[1], policy.newestFirst());
    try (LineSocket redis = LineSocket.connect(Startup.address(args[0]))) {
      String result = "ready";
      while (true) {
        // One round trip hands in a result and asks for more.
        redis.write(String.join("\n", Redis.push(args[2], result), nextJob));
        Redis.expectCount(redis.read());
        String[] job = Redis.readPopped(redis).split(" ", 3);
        Reply reply =
            policy.expired(Long.parseLong(job[1]))
                ? QueuePolicy.EXPIRED
                : steps.run(Request.parse(job[2]));
        result = String.join(" ", job[0], reply.line());
      }
    }
  }
}

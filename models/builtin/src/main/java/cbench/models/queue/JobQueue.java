package cbench.models.queue;

import static java.util.Objects.requireNonNull;

import cbench.api.EventLoop;
import cbench.api.Link;
import cbench.api.Reply;
import cbench.api.Request;
import cbench.models.options.QueuePolicy;
import cbench.runtime.LineSocket;
import cbench.runtime.Startup;
import cbench.runtime.server.WorkerSupervisor;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.UnresolvedAddressException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The front process's side of two Redis lists: one of jobs, and one of their results. */
public final class JobQueue {
  private final String redis;
  private final String jobs = "cbench:jobs:" + UUID.randomUUID();
  private final String results = jobs.replace(":jobs:", ":results:");
  private final Link pushes;
  private final LineSocket pops;
  private final Map<Long, Consumer<Reply>> unfinished = new ConcurrentHashMap<>();
  private long lastId;
  private boolean deleted;

  public JobQueue(EventLoop loop, String redis) throws IOException {
    this.redis = redis;
    InetSocketAddress address = Startup.address(redis);
    try {
      pops = LineSocket.connect(address);
    } catch (IOException | UnresolvedAddressException e) {
      throw new IOException("cannot reach Redis at " + redis + ": " + e);
    }
    pushes = loop.connect(address);
  }

  /** Starts the workers, and returns once each has announced itself on the list of results. */
  public void startWorkers(int count, QueuePolicy policy) throws IOException {
    List<String> arguments =
        List.of(redis, jobs, results, "" + policy.newestFirst(), "" + policy.maxWaitNanos());
    for (int i = 0; i < count; i++) {
      WorkerSupervisor.start(JobWorker.class, arguments, JobQueue::failOnWorkerExit);
    }
    for (int i = 0; i < count; i++) {
      nextResult();
    }
    Thread.ofPlatform().name("results").start(this::deliverResults);
  }

  /** Calls {@code queued} once Redis has the job, and {@code done} once a worker has run it. */
  public synchronized void submit(Request request, Runnable queued, Consumer<Reply> done) {
    if (deleted) {
      return;
    }
    unfinished.put(++lastId, done);
    pushes.call(
        // All processes of a machine share this clock.
        Redis.push(jobs, lastId + " " + System.nanoTime() + " " + request.target()),
        answer -> {
          Redis.expectCount(answer);
          queued.run();
        });
  }

  /** Stops taking jobs, and deletes both lists after any push that is under way. */
  public void delete() {
    var answered = new CompletableFuture<@Nullable String>();
    synchronized (this) {
      deleted = true;
      pushes.call(Redis.delete(jobs, results), answered::complete);
    }
    answered.completeOnTimeout(null, 2, TimeUnit.SECONDS).join();
  }

  private void deliverResults() {
    while (true) {
      String[] result = nextResult().split(" ", 2);
      requireNonNull(unfinished.remove(Long.parseLong(result[0]))).accept(Reply.parse(result[1]));
    }
  }

  private String nextResult() {
    try {
      pops.write(Redis.pop(results, false));
      return Redis.readPopped(pops);
    } catch (IOException e) {
      throw new IllegalStateException("lost the connection to Redis: " + e.getMessage());
    }
  }

  /** The worker's job will never finish, so no later figure could be trusted. */
  private static void failOnWorkerExit(Process worker) {
    throw new IllegalStateException("a worker exited with " + worker.exitValue());
  }
}

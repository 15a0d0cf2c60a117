package cbench.harness.trial;

import static java.util.Objects.requireNonNull;

import cbench.api.Script;
import cbench.harness.backend.Backend;
import cbench.harness.host.Host;
import cbench.harness.host.Usage;
import cbench.harness.load.Drive;
import cbench.harness.load.Generator;
import cbench.harness.load.Tally;
import cbench.harness.plan.Entry;
import cbench.harness.plan.Recipe;
import cbench.harness.plan.ServerCommand;
import cbench.harness.source.Certificates;
import cbench.harness.work.Mix;
import cbench.scenarios.Contender;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A running server, as something to send load to and to watch meanwhile.
 *
 * @param port by which the host knows it; null for one that was running already
 * @param watched whether the processes that the host can see are those that do its work
 */
record Subject(Bench bench, Entry entry, URI base, @Nullable Integer port, boolean watched) {
  private static final long COMPILER_BOUND_NANOS = 1_000_000_000;

  /** Starts the entry's server, if that is for cbench to do. */
  static Subject start(Bench bench, Entry entry, Deployment deployment) {
    Bench.Addresses addresses = bench.addresses();
    int backend = bench.backend().open(addresses.backend(), entry.dependencies().backends());
    if (entry.contender() instanceof Contender.Url running) {
      return new Subject(bench, entry, URI.create(running.url()), null, false);
    }
    Contender contender = entry.contender();
    Recipe recipe = entry.recipe();
    Contender.Command outside = contender instanceof Contender.Command command ? command : null;
    String java = bench.host().java(contender.java());
    Map<String, String> own = ServerCommand.environment(contender, java);
    String folder = outside == null ? null : entry.origin().folder().toString();
    List<Integer> aside = bench.placement().harnessPins();
    if (outside != null && !outside.before().isEmpty()) {
      deployment.prepare(
          new Host.Program(
              new Script(outside.before(), Map.of(), List.of()),
              outside.env(),
              folder,
              aside,
              Host.LOOPBACK,
              0));
    }
    Host.Program server =
        new Host.Program(
                ServerCommand.script(
                    contender, recipe, entry.origin(), java, bench.host()::classpath),
                own,
                folder,
                bench.placement().serverPins(recipe.options().cores()),
                addresses.server(),
                0)
            .with(ServerCommand.environment(entry.dependencies()))
            .with(Map.of("BACKEND", addresses.backend() + ":" + backend));
    int port =
        deployment.start(
            recipe.services(entry.dependencies()),
            aside,
            server,
            outside == null ? null : outside.ready());
    return new Subject(
        bench,
        entry,
        URI.create("http://" + addresses.server() + ":" + port + "/"),
        port,
        outside == null || bench.host().serves(port));
  }

  Drive.Target target(Mix mix) {
    return Drive.Target.of(base, mix, entry.recipe().launch().deferred())
        .withTls(Certificates.of(entry));
  }

  /** Users who ask as fast as they can, over a span that starts empty and ends drained. */
  Observation saturate(Mix mix, int users, Duration duration, long timeoutNanos) {
    return send(
        mix,
        Drive.Pace.ofUsers(users),
        new Drive.Connections(users, users, 0, Integer.MAX_VALUE),
        duration,
        timeoutNanos);
  }

  /** Load that is no measurement. */
  Observation send(
      Mix mix,
      Drive.Pace pace,
      Drive.Connections connections,
      Duration duration,
      long timeoutNanos) {
    return observe(
        new Drive(
            target(mix),
            pace,
            new Drive.Timing(0, duration.toNanos(), timeoutNanos),
            connections,
            ThreadLocalRandom.current().nextLong()));
  }

  Observation observe(Drive drive) {
    return observe(bench.generator(), drive, List.of(), false);
  }

  Observation measure(Drive drive, Mix mix) {
    return observe(
        bench.driver().generator(), drive, Timeline.sampleTimes(drive.timing(), mix), true);
  }

  /** Lets the server's JIT compilers finish, and returns the CPU time that took. */
  long rest() {
    return port == null ? 0 : bench.host().awaitCompilers(port, COMPILER_BOUND_NANOS);
  }

  /** Throws {@link TrialFailure} if the server did not do what it was asked. */
  static Observation audited(Observation seen) {
    Optional<String> fault = Audit.fault(seen);
    if (fault.isPresent()) {
      throw new TrialFailure(
          fault.get(), seen.tally().wrongAnswer() != null || seen.tally().span().ok() > 0);
    }
    return seen;
  }

  /** Throws {@link TrialFailure} if the server has ended. */
  private Observation observe(
      Generator generator, Drive drive, List<Long> sampleAtNanos, boolean measured) {
    Host host = bench.host();
    boolean deferred = drive.target().deferred();
    generator.prepare(drive);
    if (deferred) {
      awaitJobs(drive);
      host.fetch(requireNonNull(port), "/jobs?reset");
    }
    if (measured) {
      rest();
    }
    bench.backend().begin(drive.timing().settleNanos(), measured);
    if (watched) {
      host.watch(requireNonNull(port), sampleAtNanos);
    }
    generator.go();
    JobAccount jobs = deferred ? awaitJobs(drive) : null;
    Usage usage = watched ? host.usage(requireNonNull(port)) : null;
    Backend.Account account = bench.backend().account();
    Tally tally = generator.collect();
    if (port != null && !host.running(port)) {
      throw new TrialFailure("it ended under load");
    }
    return new Observation(drive, tally, account, usage, jobs, entry.dependencies().backends());
  }

  /** Waits for as long as jobs keep being finished. */
  private JobAccount awaitJobs(Drive drive) {
    long progressAt = System.nanoTime();
    for (long done = -1; ; LockSupport.parkNanos(20_000_000)) {
      JobAccount jobs = JobAccount.parse(bench.host().fetch(requireNonNull(port), "/jobs"));
      if (jobs.pending() == 0) {
        return jobs;
      }
      if (jobs.done() > done) {
        done = jobs.done();
        progressAt = System.nanoTime();
      } else if (System.nanoTime() - progressAt > drive.timing().timeoutNanos()) {
        throw new TrialFailure("it stopped with " + jobs.pending() + " jobs not done");
      }
    }
  }
}

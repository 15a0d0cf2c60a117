package cbench.harness.server;

import static java.util.Objects.requireNonNull;

import cbench.api.Script;
import cbench.harness.assess.AnswerAudit;
import cbench.harness.assess.JobAccount;
import cbench.harness.assess.Observation;
import cbench.harness.assess.Timeline;
import cbench.harness.assess.TrialFailure;
import cbench.harness.backend.Backend;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.plan.PlannedContender;
import cbench.harness.plan.ServerCommand;
import cbench.harness.plan.ServerSetup;
import cbench.harness.probe.Usage;
import cbench.harness.source.Certificates;
import cbench.harness.supervisor.Host;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Contender;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running server, to which load is sent while its processes are watched.
 *
 * @param port identifies it to its host; null if it was running already
 * @param watched whether the processes that the host can see are those that do its work
 */
public record RunningServer(
    Testbed testbed, PlannedContender planned, URI base, @Nullable Integer port, boolean watched) {
  private static final long COMPILER_BOUND_NANOS = 1_000_000_000;

  /** Starts the contender's server, unless it is a {@code url}. */
  public static RunningServer start(
      Testbed testbed, PlannedContender planned, Deployment deployment) {
    Testbed.Addresses addresses = testbed.addresses();
    int backend = testbed.backend().open(addresses.backend(), planned.dependencies().backends());
    if (planned.contender() instanceof Contender.Url running) {
      return new RunningServer(testbed, planned, URI.create(running.url()), null, false);
    }
    Contender contender = planned.contender();
    ServerSetup setup = planned.setup();
    Contender.Command outside = contender instanceof Contender.Command command ? command : null;
    String java = testbed.host().java(contender.java());
    Map<String, String> own = ServerCommand.environment(contender, java);
    String folder = outside == null ? null : planned.origin().folder().toString();
    List<Integer> aside = testbed.placement().harnessPins();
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
                    contender, setup, planned.origin(), java, testbed.host()::classpath),
                own,
                folder,
                testbed.placement().serverPins(setup.options().cores()),
                addresses.server(),
                0)
            .with(ServerCommand.environment(planned.dependencies()))
            .with(Map.of("BACKEND", addresses.backend() + ":" + backend));
    int port =
        deployment.start(
            setup.services(planned.dependencies()),
            aside,
            server,
            outside == null ? null : outside.ready());
    return new RunningServer(
        testbed,
        planned,
        URI.create("http://" + addresses.server() + ":" + port + "/"),
        port,
        outside == null || testbed.host().serves(port));
  }

  public LoadSpec.Target target(RequestMix mix) {
    return LoadSpec.Target.of(base, mix, planned.setup().launch().deferred())
        .withTls(Certificates.of(planned));
  }

  /** Sends a closed loop without pauses, and returns once the server has drained. */
  public Observation saturate(RequestMix mix, int users, Duration duration, long timeoutNanos) {
    return send(
        mix,
        LoadSpec.Pace.ofUsers(users),
        new LoadSpec.Connections(users, users, 0, Integer.MAX_VALUE),
        duration,
        timeoutNanos);
  }

  /** Sends load that is not stored, as in a warm-up. */
  public Observation send(
      RequestMix mix,
      LoadSpec.Pace pace,
      LoadSpec.Connections connections,
      Duration duration,
      long timeoutNanos) {
    return observe(
        new LoadSpec(
            target(mix),
            pace,
            new LoadSpec.Timing(0, duration.toNanos(), timeoutNanos),
            connections,
            ThreadLocalRandom.current().nextLong()));
  }

  public Observation observe(LoadSpec spec) {
    return observe(testbed.generator(), spec, List.of(), false);
  }

  public Observation measure(LoadSpec spec, RequestMix mix) {
    return observe(
        testbed.driver().generator(), spec, Timeline.sampleTimes(spec.timing(), mix), true);
  }

  /** Prepares the reading of counters, if the plan wants them. Call it before the warm-up. */
  public void attach() {
    if (counted()) {
      testbed.host().attach(requireNonNull(port));
    }
  }

  /** Returns the live heap if it is wanted and can be read. Nothing may be timed afterwards. */
  public @Nullable Long liveHeapBytes() {
    return counted() ? testbed.host().liveHeapBytes(requireNonNull(port)) : null;
  }

  private boolean counted() {
    return watched && planned.counters();
  }

  /**
   * Lets a JVM use the harness's cores too, or again only its own. Returns false if nothing has
   * changed.
   */
  public boolean useAllCores(boolean all) {
    List<Integer> own = testbed.placement().serverPins(planned.setup().options().cores());
    List<Integer> others = testbed.placement().harnessPins();
    return watched
        && !own.isEmpty()
        && !others.isEmpty()
        && testbed
            .host()
            .pinIfJvm(
                requireNonNull(port),
                all ? Stream.concat(own.stream(), others.stream()).toList() : own);
  }

  /** Lets the server's JIT compilers finish, and returns the CPU time that took. */
  public long rest() {
    return port == null ? 0 : testbed.host().awaitCompilers(port, COMPILER_BOUND_NANOS);
  }

  /** Throws {@link TrialFailure} if the server did not do what it was asked. */
  public static Observation audited(Observation seen) {
    Optional<String> fault = AnswerAudit.fault(seen);
    if (fault.isPresent()) {
      throw new TrialFailure(
          fault.get(), seen.tally().wrongAnswer() != null || seen.tally().span().ok() > 0);
    }
    return seen;
  }

  /** Throws {@link TrialFailure} if the server has ended. */
  private Observation observe(
      Generator generator, LoadSpec spec, List<Long> sampleAtNanos, boolean measured) {
    Host host = testbed.host();
    boolean deferred = spec.target().deferred();
    generator.prepare(spec);
    if (deferred) {
      awaitJobs(spec);
      host.fetch(requireNonNull(port), "/jobs?reset");
    }
    if (measured) {
      rest();
    }
    testbed.backend().begin(spec.timing().settleNanos(), measured);
    if (watched) {
      host.watch(requireNonNull(port), sampleAtNanos, measured && planned.counters());
    }
    generator.go();
    JobAccount jobs = deferred ? awaitJobs(spec) : null;
    Usage usage = watched ? host.usage(requireNonNull(port)) : null;
    Backend.Account account = testbed.backend().account();
    Tally tally = generator.collect();
    if (port != null && !host.running(port)) {
      throw new TrialFailure("it ended under load");
    }
    return new Observation(spec, tally, account, usage, jobs, planned.dependencies().backends());
  }

  /** Waits for as long as jobs keep being finished. */
  private JobAccount awaitJobs(LoadSpec spec) {
    long progressAt = System.nanoTime();
    for (long done = -1; ; LockSupport.parkNanos(20_000_000)) {
      JobAccount jobs = JobAccount.parse(testbed.host().fetch(requireNonNull(port), "/jobs"));
      if (jobs.pending() == 0) {
        return jobs;
      }
      if (jobs.done() > done) {
        done = jobs.done();
        progressAt = System.nanoTime();
      } else if (System.nanoTime() - progressAt > spec.timing().timeoutNanos()) {
        throw new TrialFailure("it stopped with " + jobs.pending() + " jobs not done");
      }
    }
  }
}

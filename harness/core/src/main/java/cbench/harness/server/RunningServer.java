package cbench.harness.server;

import static java.util.Objects.requireNonNull;

import cbench.harness.assess.AnswerAudit;
import cbench.harness.assess.JobAccount;
import cbench.harness.assess.Observation;
import cbench.harness.assess.Timeline;
import cbench.harness.assess.TrialFailure;
import cbench.harness.backend.Backend;
import cbench.harness.data.DataStore;
import cbench.harness.load.Generator;
import cbench.harness.load.LoadSpec;
import cbench.harness.load.Tally;
import cbench.harness.plan.PlannedContender;
import cbench.harness.probe.Usage;
import cbench.harness.schedule.TrialSpec;
import cbench.harness.source.Certificates;
import cbench.harness.supervisor.Host;
import cbench.harness.work.RequestMix;
import cbench.scenarios.Contender;
import cbench.scenarios.FlowPart;
import cbench.scenarios.RequestKind;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A running server, to which load is sent while its processes are watched. */
public final class RunningServer {
  private static final long COMPILER_BOUND_NANOS = 1_000_000_000;

  /** A cold server may take long over its first request. */
  private static final long LEAST_PREPARE_TIMEOUT_NANOS = 60_000_000_000L;

  private final Testbed testbed;
  private final PlannedContender planned;
  private final Deployment deployment;
  private final ServerValues values;
  private final long seed;
  private final Map<String, String> examples;
  private final URI base;
  private final boolean watched;

  /** This identifies it to its host, and is null if it was running already. */
  private final @Nullable Integer port;

  /**
   * Starts the trial's server, unless it is a {@code url}. Its loads will put an example of each
   * kind of mismatch into {@code examples}.
   */
  public RunningServer(
      Testbed testbed, TrialSpec trial, Deployment deployment, Map<String, String> examples) {
    this.testbed = testbed;
    this.planned = trial.planned();
    this.deployment = deployment;
    this.values = testbed.values().of(planned, trial.round());
    this.seed = trial.seed();
    this.examples = examples;
    testbed.stores().forEach(store -> DataStore.fill(store, planned.dependencies().data()));
    int backend =
        testbed.backend().open(testbed.addresses().backend(), planned.dependencies().backends());
    if (planned.contender() instanceof Contender.Url running) {
      port = null;
      base = URI.create(running.url());
      watched = false;
    } else {
      port = new ServerStarter(testbed, planned, deployment).start(backend);
      base = URI.create("http://" + testbed.addresses().server() + ":" + port + "/");
      watched = !(planned.contender() instanceof Contender.Command) || testbed.host().serves(port);
    }
  }

  public Testbed testbed() {
    return testbed;
  }

  public PlannedContender planned() {
    return planned;
  }

  /** Whether the processes that the host can see are those that do its work. */
  public boolean watched() {
    return watched;
  }

  /**
   * Sends the requests of {@code prepare}, and throws {@link TrialFailure} if one gets no answer.
   */
  public void prepare() {
    List<FlowPart> requests = planned.dependencies().prepare();
    if (!requests.isEmpty()) {
      values.prepareOnce(requests, () -> sendOnce(RequestKind.of("prepare", 1, requests)));
    }
  }

  private Map<String, String> sendOnce(RequestKind flow) {
    long timeout =
        Math.max(LEAST_PREPARE_TIMEOUT_NANOS, planned.stages().getFirst().timing().timeoutNanos());
    Tally tally =
        send(
                new RequestMix(List.of(flow), 1, 1, List.of()),
                LoadSpec.Pace.ofRate(1000, false),
                new LoadSpec.Connections(1, 1, 0, 1),
                Duration.ofMillis(1),
                timeout)
            .tally();
    if (tally.span().ok() == 0) {
      throw new TrialFailure(
          "it could not be prepared: "
              + tally.errors().keySet().stream().findFirst().orElse("a request timed out"));
    }
    return tally.dynamic().captured();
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
    int cores = planned.setup().options().cores();
    List<Integer> more = testbed.placement().warmUpPins(cores);
    return port != null
        && !more.isEmpty()
        && testbed.host().pinIfJvm(port, all ? more : testbed.placement().serverPins(cores));
  }

  /** Keeps the optimising compilers of the server's JVMs from taking any more CPU time. */
  public void stopOptimising() {
    testbed.host().stopOptimising(requireNonNull(port));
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
      Generator generator, LoadSpec asked, List<Long> sampleAtNanos, boolean measured) {
    Host host = testbed.host();
    LoadSpec spec =
        asked.withTarget(
            asked.target().withValues(values.next(seed, planned.dependencies(), measured)));
    boolean deferred = spec.target().deferred();
    generator.prepare(spec);
    if (deferred) {
      awaitJobs(spec);
      host.fetch(requireNonNull(port), "/jobs?reset");
    }
    if (measured) {
      rest();
    }
    Long servicesBefore = measured ? deployment.servicesCpuNanos() : null;
    testbed.backend().begin(spec.timing().settleNanos(), measured);
    if (watched) {
      host.watch(requireNonNull(port), sampleAtNanos, measured && planned.counters());
    }
    generator.go();
    JobAccount jobs = deferred ? awaitJobs(spec) : null;
    Usage usage = watched ? host.usage(requireNonNull(port)) : null;
    Backend.Account account = testbed.backend().account();
    Long services = deployment.servicesCpuNanos();
    Tally tally = generator.collect();
    values.used(tally.dynamic().numbersUsed());
    tally.dynamic().examples().forEach(examples::putIfAbsent);
    if (port != null && !host.running(port)) {
      throw new TrialFailure("it ended under load");
    }
    return new Observation(
        spec,
        tally,
        account,
        usage,
        jobs,
        planned.dependencies().backends(),
        services == null || servicesBefore == null ? null : services - servicesBefore);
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

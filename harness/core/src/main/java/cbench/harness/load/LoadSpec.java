package cbench.harness.load;

import cbench.harness.dynamic.Values;
import cbench.harness.work.RequestMix;
import cbench.results.Load;
import cbench.scenarios.Distribution;
import cbench.scenarios.RequestKind;
import cbench.scenarios.Retries;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One load point, as a generator needs it. */
@RecordBuilder
public record LoadSpec(Target target, Pace pace, Timing timing, Connections connections, long seed)
    implements LoadSpecBuilder.With {

  /** A span of time with one rate, in nanoseconds from the start of the window. */
  public record Stretch(double rate, long from, long to) {
    double requests() {
      return rate / 1e9 * (to - from);
    }
  }

  /** Divides the window into its phases. The last one lasts until the window ends. */
  public List<Stretch> stretches() {
    long duration = timing.durationNanos();
    var stretches = new ArrayList<Stretch>();
    List<Load.Phase> phases = pace.phases();
    long from = 0;
    for (int i = 0; i < phases.size() - 1; i++) {
      long to = Math.min(duration, from + phases.get(i).nanos());
      stretches.add(new Stretch(phases.get(i).rate(), from, to));
      from = to;
    }
    stretches.add(
        new Stretch(phases.isEmpty() ? pace.rate() : phases.getLast().rate(), from, duration));
    return stretches;
  }

  /**
   * What to send, and where.
   *
   * @param mix the requests to send under {@code url}; null to send it as it is, with {@code
   *     method}, {@code headers} and the body
   * @param deferred whether the server is to answer 202 with the seed, and do the work later
   * @param headers whole lines, without their endings
   * @param bodyBase64 the body of each request that has none of its own
   * @param tls applies if the URL is an HTTPS one
   */
  @RecordBuilder
  public record Target(
      URI url,
      @Nullable RequestMix mix,
      boolean deferred,
      String method,
      List<String> headers,
      @Nullable String bodyBase64,
      Tls tls,
      Values values)
      implements LoadSpecTargetBuilder.With {

    /** Returns a target on this machine that speaks the step protocol. */
    public static Target steps(int port, RequestMix mix, boolean deferred) {
      return of(URI.create("http://127.0.0.1:" + port + "/"), mix, deferred);
    }

    /** Returns a target that is sent the mix's steps, or else its {@code http} requests. */
    public static Target of(URI base, RequestMix mix, boolean deferred) {
      return new Target(base, mix, deferred, "GET", List.of(), null, Tls.DEFAULT, Values.NONE);
    }

    public static Target get(URI url) {
      return new Target(url, null, false, "GET", List.of(), null, Tls.DEFAULT, Values.NONE);
    }

    public boolean https() {
      return "https".equalsIgnoreCase(url.getScheme());
    }

    public String host() {
      return Authority.of(url).host();
    }

    public boolean hostIsAddress() {
      return host().matches("[\\d.]+|\\[.+]");
    }

    /**
     * Returns the name that TLS sends and verifies. If the URL has only an address, this is the
     * name in the Host header, provided that all requests agree on one.
     */
    public String serverName() {
      if (tls.sni() != null) {
        return tls.sni();
      }
      List<String> names =
          RequestTemplate.of(this).stream()
              .flatMap(List::stream)
              .map(request -> request.host().orElse(host()))
              .distinct()
              .toList();
      return hostIsAddress() && names.size() == 1 ? names.getFirst() : host();
    }

    public int port() {
      int port = Authority.of(url).port();
      return port >= 0 ? port : https() ? 443 : 80;
    }

    /** Returns the kinds of its mix, or none if it has no mix. */
    public List<RequestKind> kinds() {
      return mix == null ? List.of() : mix.kinds();
    }

    /** Whether the requests carry steps, whose answers are known. */
    public boolean sendsSteps() {
      return mix != null && !mix.sendsHttp();
    }

    /** Returns a harmless target for opening connections; a user's requests may have effects. */
    public Target opening() {
      return sendsSteps() ? this : get(url);
    }
  }

  /**
   * When to send requests.
   *
   * @param load any but a capacity search, which is carried out as a series of other loads
   * @param poisson whether an open loop's requests come at random, or evenly spaced
   * @param think how long each user of a closed loop pauses before it asks again
   * @param rampNanos the time over which the users start
   */
  public record Pace(Load load, boolean poisson, Distribution think, long rampNanos) {
    public static Pace open(Load load, boolean poisson) {
      return new Pace(load, poisson, Distribution.ZERO, 0);
    }

    public static Pace ofRate(double rate, boolean poisson) {
      return open(new Load.Rate(rate), poisson);
    }

    public static Pace ofUsers(int users) {
      return new Pace(new Load.Users(users), false, Distribution.ZERO, 0);
    }

    /** Returns the rate at which an open loop starts, or 0 for a closed loop. */
    public double rate() {
      return switch (load) {
        case Load.Rate rate -> rate.rps();
        case Load.Phases all -> all.phases().getFirst().rate();
        case Load.Users _ -> 0;
        case Load.CapacitySearch _ -> throw new IllegalStateException("a search has no one rate");
      };
    }

    /** Returns the users of a closed loop, or 0 for an open loop. */
    public int users() {
      return load instanceof Load.Users users ? users.count() : 0;
    }

    public List<Load.Phase> phases() {
      return load instanceof Load.Phases all ? all.phases() : List.of();
    }

    public boolean closed() {
      return load instanceof Load.Users;
    }
  }

  /**
   * How long the load lasts. It starts {@code settleNanos} early, to reach a steady state.
   *
   * @param timeoutNanos for each attempt
   * @param fine whether changes within the window matter, so that it needs more slices
   */
  public record Timing(
      long settleNanos,
      long durationNanos,
      long timeoutNanos,
      boolean fine,
      @Nullable Retries retries) {
    public Timing(long settleNanos, long durationNanos, long timeoutNanos) {
      this(settleNanos, durationNanos, timeoutNanos, false);
    }

    public Timing(long settleNanos, long durationNanos, long timeoutNanos, boolean fine) {
      this(settleNanos, durationNanos, timeoutNanos, fine, null);
    }

    /** Returns the number of equal slices in which the window is recorded. */
    public int slices() {
      return Math.clamp(durationNanos / 100_000_000, 1, fine ? 300 : 30);
    }
  }

  /**
   * How many connections to use.
   *
   * @param initial those opened beforehand; more follow as needed, up to {@code most}
   * @param idle further ones that send one request beforehand, and then nothing
   * @param loops the event loops to spread them over, if there are that many
   */
  public record Connections(int initial, int most, int idle, int loops) {}
}

package cbench.scenarios.keys;

import static cbench.scenarios.keys.Form.Basic.QUANTITY;
import static cbench.scenarios.keys.Form.Basic.SCALAR;
import static cbench.scenarios.keys.Key.Trait.FROM_FILE;
import static cbench.scenarios.keys.Key.Trait.VARIED;
import static cbench.scenarios.keys.Key.key;
import static cbench.scenarios.keys.Key.stored;

import cbench.results.metrics.Metric;
import cbench.scenarios.keys.Form.Choice;
import cbench.scenarios.keys.Form.Named;
import cbench.scenarios.keys.Form.Section;
import java.util.List;

/** The top-level keys of a scenario, and those of its backends, load, capacity and claims. */
public final class ScenarioKeys {
  /** These keys select a load point under a claim's {@code at}, so no variable may be so named. */
  public static final List<String> POINTS = List.of("rate", "users", "phases", "capacity");

  /** These load points have no value, so a claim selects them by name. */
  public static final List<String> NAMED_POINTS = List.of("phases", "capacity");

  public static final List<String> ARRIVALS = List.of("poisson", "constant");
  public static final List<String> PERCENTILES = List.of("p50", "p90", "p95", "p99", "p999");

  private static final Key START =
      stored("at", QUANTITY, "When it starts, counted from the start of each measured window");
  private static final Key LENGTH = stored("for", QUANTITY, "How long it lasts");
  private static final Key RATE =
      stored("rate", SCALAR, "Requests a second, or a share of the CPU limit such as 80%");
  public static final Section STALL = new Section(START, LENGTH);
  public static final Section PHASE = new Section(RATE, LENGTH);

  public static final Section SERVER =
      new Section(
          stored("cores", SCALAR, "Logical CPUs; by default half of the physical cores, up to 16"),
          stored(
              "instances",
              SCALAR,
              "For predict: copies of the server, each with its own cores and pools"));

  public static final Section BACKEND =
      new Section(
          stored("connections", SCALAR, "Calls served at once; unlimited by default"),
          stored("pool", SCALAR, "The connections of one server; unlimited by default"),
          stored("pool-timeout", QUANTITY, "How long a request waits for one of them before a 503"),
          stored("timeout", QUANTITY, "When the server gives up a call, with a 504"),
          stored("errors", SCALAR, "The share of calls that fail, such as 2%"),
          key("stall", STALL, "A time without answers"));

  /** Only the default backend has these keys. */
  public static final Section DATABASE =
      new Section(
          key(
                  "postgres",
                  SCALAR,
                  "The database for sql steps and ${postgres}: private, or a postgresql:// URL")
              .withStorage(Storage.DATABASE),
          key("setup", SCALAR.list(), "Statements that prepare the private database")
              .withStorage(Storage.SQL));

  public static final Section DEFAULT_BACKEND = BACKEND.plus(DATABASE.keys());

  public static final Section RETRIES =
      new Section(
          stored("max", SCALAR, "Attempts after the first; 1 by default"),
          stored("backoff", QUANTITY, "The mean pause before the first retry, which then doubles"),
          stored("budget", SCALAR, "The most retries, as a share of first attempts such as 10%"));

  public static final Form RETRIES_OR_COUNT = new Form.Shorthand(RETRIES, "max");

  public static final Section LOAD =
      new Section(
          stored(
              "rate", SCALAR.list(), "Open loop: requests a second, or a share of the CPU limit"),
          stored("users", SCALAR.list(), "Closed loop: users, such as 64 or 32/core"),
          key("phases", PHASE.list(), "Rates that follow each other as one load point"),
          stored("arrivals", new Choice(ARRIVALS), "How open-loop requests are spaced"),
          stored("duration", QUANTITY, "Measured time for each rate and users; 5s by default"),
          stored("timeout", QUANTITY, "When a request is given up; 10s by default"),
          stored("retries", RETRIES_OR_COUNT, "How clients try again after a timeout or a 5xx"),
          stored("think", Form.Basic.AMOUNT, "A user's pause before the next request"),
          stored("connections", SCALAR, "A cap on the generator's connections"),
          stored("idle-connections", SCALAR, "Further connections that stay open and silent"),
          stored("warmup", QUANTITY, "A fixed time to warm up for"));

  private static final Key WANTED =
      stored("wanted", SCALAR, "Requests a second for which to size the servers");
  public static final Section CAPACITY =
      new Section(PERCENTILES.stream().map(ScenarioKeys::target).toList()).plus(List.of(WANTED));

  private static final Form AT = new Form.Either(new Named(SCALAR), new Choice(NAMED_POINTS));
  public static final Section OVER =
      new Section(
          stored("contender", SCALAR, "A contender or a family"),
          key("at", AT, "A load point, and the values of variables and options")
              .withStorage(Storage.SELECTOR),
          stored("request", SCALAR, "One kind of request; all by default"));

  public static final Section CLAIM =
      new Section(
          stored("claim", SCALAR, "The claim in words"),
          OVER.key("contender"),
          OVER.key("at"),
          OVER.key("request"),
          stored("metric", new Choice(Metric.keys()), "What is bounded"),
          stored("at-most", SCALAR, "The upper bound"),
          stored("at-least", SCALAR, "The lower bound"),
          stored("between", new Form.Pair(SCALAR), "Both bounds: [LOW, HIGH]"),
          key("over", OVER, "Another measurement; the bounds then apply to the ratio of the two"));

  private static final Form VARIABLES = new Named(SCALAR.oneOrMore());
  public static final Section SCENARIO =
      new Section(
          stored("name", SCALAR, "Title of the report; by default the file's name"),
          stored("description", SCALAR, "The question or claim"),
          stored("seed", SCALAR, "Decides the requests, their times and the order of trials"),
          stored("rounds", SCALAR, "Fresh processes for each contender; 3 by default"),
          stored("tie-break", SCALAR, "true adds a round for contenders too close to call"),
          key("server", SERVER, "Where the contenders run").having(VARIED),
          key("backend", DEFAULT_BACKEND, "What steps wait on by default")
              .having(VARIED, FROM_FILE),
          key("backends", new Named(BACKEND), "Further backends, by name")
              .having(VARIED, FROM_FILE),
          key("vary", VARIABLES, "Repeats the run with each value in place of ${name}")
              .having(FROM_FILE),
          key("contenders", Form.Basic.CONTENDER.list(), "The models or servers to compare")
              .withStorage(Storage.CONTENDER)
              .having(VARIED, FROM_FILE),
          key(
                  "data",
                  new Named(RequestKeys.DATA_OR_FILE),
                  "CSV files, whose columns are ${NAME.COLUMN}")
              .having(VARIED, FROM_FILE),
          key(
                  "prepare",
                  RequestKeys.FLOW_PART.list(),
                  "Requests that each server gets once, such as a login")
              .having(VARIED, FROM_FILE),
          key("requests", RequestKeys.REQUEST.list(), "The mix of requests")
              .having(VARIED, FROM_FILE),
          key("load", LOAD, "How requests arrive").having(VARIED),
          key("capacity", CAPACITY, "Searches for the highest rate that meets one latency target"),
          key("expect", CLAIM.list(), "Claims to judge, the main one first"),
          stored("only", SCALAR.oneOrMore(), "The contenders to run; --only sets it"),
          stored("miniature", SCALAR, "Marks a run that was cut short; --quick sets it"));

  private ScenarioKeys() {}

  private static Key target(String percentile) {
    return stored(percentile, QUANTITY, "The most that the latency's " + percentile + " may be");
  }
}

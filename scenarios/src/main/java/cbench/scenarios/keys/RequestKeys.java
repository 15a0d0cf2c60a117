package cbench.scenarios.keys;

import static cbench.scenarios.keys.Form.Basic.AMOUNT;
import static cbench.scenarios.keys.Form.Basic.QUANTITY;
import static cbench.scenarios.keys.Form.Basic.SCALAR;
import static cbench.scenarios.keys.Form.Basic.STEPS;
import static cbench.scenarios.keys.Key.key;
import static cbench.scenarios.keys.Key.stored;

import cbench.api.Step;
import cbench.scenarios.keys.Form.Section;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The keys of a kind of request and of its steps. */
public final class RequestKeys {
  public static final Section LOGNORMAL =
      new Section(
          stored("p50", QUANTITY, "The p50 of the draws"),
          stored("p99", QUANTITY, "The p99 of the draws"));

  public static final Section DISTRIBUTION =
      new Section(
          stored("exponential", QUANTITY, "Exponential with this mean"),
          stored("uniform", new Form.Pair(QUANTITY), "Even between [LOW, HIGH]"),
          key("lognormal", LOGNORMAL, "Log-normal with these percentiles"),
          stored("samples", QUANTITY.oneOrMore(), "One of these values"));

  /** These are the keys of a {@code wait} or {@code block} that names its backend. */
  public static final Section BACKEND_CALL =
      new Section(
          stored("backend", SCALAR, "A name from 'backends'"),
          stored("for", AMOUNT, "How long the backend takes"));

  /** These are the keys of a {@code hold} that names its backend. */
  public static final Section HOLD =
      new Section(BACKEND_CALL.key("backend"), key("steps", STEPS, "Steps run in order"));

  public static final Section MAYBE =
      new Section(
          stored("chance", SCALAR, "The share of requests that run the steps, such as 20%"),
          key("steps", STEPS, "Steps run in order"));

  public static final Section STEP =
      new Section(
              Stream.of(Step.Kind.values())
                  .map(RequestKeys::step)
                  .filter(Objects::nonNull)
                  .toList())
          .plus(
              List.of(
                  key("maybe", MAYBE, "Steps that only some requests run, as on a cache miss")));

  public static final Section CHECK =
      new Section(
          key("json", new Form.Named(SCALAR), "The value that each JSON path must lead to"),
          key("contains", SCALAR.oneOrMore(), "Text that the body must hold"),
          stored("min-size", QUANTITY, "The least size of the body"));

  public static final Section HTTP =
      new Section(
          key("path", SCALAR, "The path, with its query").withStorage(Storage.PATH),
          stored("method", SCALAR, "GET by default, or POST with a body"),
          stored("status", SCALAR, "The status that counts as an answer; by default any below 400"),
          key("headers", new Form.Named(SCALAR), "Further headers"),
          key("body", SCALAR, "Text, sent as written with its values filled in"),
          key("check", CHECK, "What a response must hold to count as an answer"));

  public static final Form HTTP_OR_PATH = new Form.Shorthand(HTTP, "path");

  private static final Key SENT =
      key("http", HTTP_OR_PATH, "A request for a command or url, or just its path")
          .withStorage(Storage.PATH)
          .having(Key.Trait.EXPANDED_BY_READER);

  public static final Section CAPTURE =
      new Section(
          key("json", SCALAR, "A JSON path, such as $.auth.token"),
          key("header", SCALAR, "A header's name"),
          key("cookie", SCALAR, "A cookie's name"),
          key("regex", SCALAR, "A regular expression; its first group is the value"));

  public static final Form CAPTURE_OR_PATH = new Form.Shorthand(CAPTURE, "json");

  public static final Section FLOW_PART =
      new Section(
          stored("name", SCALAR, "What reports call this part; by default its position"),
          SENT,
          key("capture", new Form.Named(CAPTURE_OR_PATH), "Values to take from the response"));

  public static final List<String> ORDERS = List.of("random", "sequential");

  public static final Section DATA =
      new Section(
          key("file", SCALAR, "A CSV file with a row of column names"),
          stored("order", new Form.Choice(ORDERS), "How rows are drawn; random by default"));

  public static final Form DATA_OR_FILE = new Form.Shorthand(DATA, "file");

  public static final Section REQUEST =
      new Section(
          stored("name", SCALAR, "What reports call this kind of request"),
          stored("weight", SCALAR, "Its share of the mix, relative to the others; 1 by default"),
          stored("read-rate", SCALAR, "How fast a slow client reads the response, such as 100kB/s"),
          key("steps", STEPS, "What the server does for it, in order"),
          SENT,
          key("flow", FLOW_PART.list(), "Requests that follow each other, with their own cookies"));

  private RequestKeys() {}

  /**
   * A sequence has no key, as it is a list. Nor has a transaction, which is a hold with SQL in it.
   */
  private static @Nullable Key step(Step.Kind kind) {
    String name = kind.key();
    Form call = new Form.Either(AMOUNT, BACKEND_CALL);
    return switch (kind) {
      case CPU -> stored(name, AMOUNT, "Computation that takes this long");
      case WAIT -> stored(name, call, "A call to a backend");
      case BLOCK -> stored(name, call, "A call to a backend through a driver that can only block");
      case PIN -> stored(name, AMOUNT, "A native call that keeps its OS thread");
      case ALLOC -> stored(name, AMOUNT, "Memory that is freed when the request ends");
      case LEAK -> stored(name, AMOUNT, "Memory that is never freed");
      case FILE ->
          stored(name, AMOUNT, "A scratch file of this size, written, synced and read back");
      case SQL -> key(name, SCALAR, "A statement on PostgreSQL").withStorage(Storage.SQL);
      case CALL -> stored(name, SCALAR, "A class from a --plugin jar");
      case RESPOND -> stored(name, AMOUNT, "The size of the response");
      case HOLD ->
          key(
              name,
              new Form.Either(HOLD, STEPS),
              "Steps that keep one connection of a backend's pool");
      case PARALLEL -> key(name, STEPS, "Steps started together and all awaited");
      case LOCKED -> key(name, STEPS, "Steps run under the server's one lock");
      case SEQUENCE, TRANSACTION -> null;
    };
  }
}

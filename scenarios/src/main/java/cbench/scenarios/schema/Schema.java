package cbench.scenarios.schema;

import static cbench.scenarios.schema.SchemaForm.QUANTITY;
import static cbench.scenarios.schema.SchemaForm.SCALAR;
import static cbench.scenarios.schema.SchemaForm.anyOf;
import static cbench.scenarios.schema.SchemaForm.choice;
import static cbench.scenarios.schema.SchemaForm.defined;
import static cbench.scenarios.schema.SchemaForm.named;
import static cbench.scenarios.schema.SchemaForm.object;

import cbench.api.Description;
import cbench.results.metrics.Metric;
import cbench.scenarios.read.BackendReader;
import cbench.scenarios.read.CapacityReader;
import cbench.scenarios.read.ClaimReader;
import cbench.scenarios.read.ClaimSelection;
import cbench.scenarios.read.LoadReader;
import cbench.scenarios.read.ScenarioReader;
import java.util.LinkedHashMap;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/**
 * A JSON Schema of scenario files, for editors. It is built on the parser's own lists of keys, and
 * knows their forms; ranges and the rules between keys are left to the parser.
 */
public final class Schema {
  private Schema() {}

  /** Draft 7, which editors support best. */
  public static String of(List<Description> models) {
    var schema = new LinkedHashMap<String, Object>();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "cbench scenario");
    schema.putAll(
        object(ScenarioReader.KEYS, key -> top(key, models))
            .requiring("contenders", "requests")
            .keywords());
    schema.put("definitions", RequestSchema.definitions());
    return JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsString(schema);
  }

  static IllegalStateException undescribed(String key) {
    return new IllegalStateException("the schema does not describe '" + key + "'");
  }

  private static SchemaForm top(String key, List<Description> models) {
    return switch (key) {
      case "name" -> SCALAR.about("Title of the report; by default the file's name");
      case "description" -> SCALAR.about("The question or claim");
      case "seed" -> SCALAR.about("Decides the requests, their times and the order of trials");
      case "rounds" -> SCALAR.about("Fresh processes for each contender; 3 by default");
      case "server" ->
          object(
                  ScenarioReader.SERVER_KEYS,
                  _ ->
                      SCALAR.about("Logical CPUs; by default half of the physical cores, up to 16"))
              .about("Where the contenders run");
      case "backend" ->
          object(BackendReader.DEFAULT_KEYS, Schema::backend)
              .about("What steps wait on by default");
      case "backends" ->
          named(object(BackendReader.KEYS, Schema::backend)).about("Further backends, by name");
      case "vary" ->
          named(SCALAR.oneOrMore()).about("Repeats the run with each value in place of ${name}");
      case "contenders" ->
          ContenderSchema.of(models).oneOrMore().about("The models or servers to compare");
      case "requests" -> RequestSchema.request().oneOrMore().about("The mix of requests");
      case "load" -> object(LoadReader.KEYS, Schema::load).about("How requests arrive");
      case "capacity" ->
          object(CapacityReader.KEYS, Schema::capacity)
              .about("Searches for the highest rate that meets one latency target");
      case "expect" ->
          object(ClaimReader.KEYS, Schema::claim)
              .oneOrMore()
              .about("Claims to judge, the main one first");
      case "only" -> SCALAR.oneOrMore().about("The contenders to run; --only sets it");
      case "miniature" -> SCALAR.about("Marks a run that was cut short; --quick sets it");
      default -> throw undescribed(key);
    };
  }

  private static SchemaForm backend(String key) {
    return switch (key) {
      case "connections" -> SCALAR.about("Calls served at once; unlimited by default");
      case "errors" -> SCALAR.about("The share of calls that fail, such as 2%");
      case "stall" ->
          object(BackendReader.STALL_KEYS, Schema::time).about("A time without answers");
      case "postgres" ->
          SCALAR.about("The database for sql steps: private, or a postgresql:// URL");
      case "setup" -> SCALAR.oneOrMore().about("Statements that prepare the private database");
      default -> throw undescribed(key);
    };
  }

  private static SchemaForm time(String key) {
    return switch (key) {
      case "at" -> QUANTITY.about("When it starts, counted from the start of each measured window");
      case "for" -> QUANTITY.about("How long it lasts");
      case "rate" -> SCALAR.about("Requests a second, or a share of the CPU limit such as 80%");
      default -> throw undescribed(key);
    };
  }

  private static SchemaForm load(String key) {
    return switch (key) {
      case "rate" ->
          SCALAR.oneOrMore().about("Open loop: requests a second, or a share of the CPU limit");
      case "users" -> SCALAR.oneOrMore().about("Closed loop: users, such as 64 or 32/core");
      case "phases" ->
          object(LoadReader.PHASE_KEYS, Schema::time)
              .oneOrMore()
              .about("Rates that follow each other as one load point");
      case "arrivals" -> choice(LoadReader.ARRIVALS).about("How open-loop requests are spaced");
      case "duration" -> QUANTITY.about("Measured time for each rate and users; 5s by default");
      case "timeout" -> QUANTITY.about("When a request is given up; 10s by default");
      case "think" -> defined("amount").about("A user's pause before the next request");
      case "connections" -> SCALAR.about("A cap on the generator's connections");
      case "idle-connections" -> SCALAR.about("Further connections that stay open and silent");
      case "warmup" -> QUANTITY.about("A fixed time to warm up for");
      default -> throw undescribed(key);
    };
  }

  private static SchemaForm capacity(String key) {
    return CapacityReader.PERCENTILES.contains(key)
        ? QUANTITY.about("The most that the latency's " + key + " may be")
        : SCALAR.about("Requests a second for which to estimate cores and memory");
  }

  private static SchemaForm claim(String key) {
    return switch (key) {
      case "claim" -> SCALAR.about("The claim in words");
      case "contender" -> SCALAR.about("A contender or a family");
      case "at" ->
          anyOf(named(SCALAR), choice(ClaimSelection.NAMED_POINTS))
              .about("A load point, and the values of variables and options");
      case "request" -> SCALAR.about("One kind of request; all by default");
      case "metric" -> choice(Metric.keys()).about("What is bounded");
      case "at-most" -> SCALAR.about("The upper bound");
      case "at-least" -> SCALAR.about("The lower bound");
      case "between" -> SCALAR.pair().about("Both bounds: [LOW, HIGH]");
      case "over" ->
          object(ClaimReader.OVER_KEYS, Schema::claim)
              .about("Another measurement; the bounds then apply to the ratio of the two");
      default -> throw undescribed(key);
    };
  }
}

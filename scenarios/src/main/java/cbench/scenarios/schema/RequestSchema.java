package cbench.scenarios.schema;

import static cbench.scenarios.schema.SchemaForm.QUANTITY;
import static cbench.scenarios.schema.SchemaForm.SCALAR;
import static cbench.scenarios.schema.SchemaForm.anyOf;
import static cbench.scenarios.schema.SchemaForm.defined;
import static cbench.scenarios.schema.SchemaForm.named;
import static cbench.scenarios.schema.SchemaForm.object;

import cbench.scenarios.read.DistributionReader;
import cbench.scenarios.read.HttpReader;
import cbench.scenarios.read.RequestReader;
import cbench.scenarios.read.StepReader;
import java.util.Map;
import java.util.TreeMap;

/** The part of {@link Schema} for one kind of request. */
final class RequestSchema {
  private static final SchemaForm AMOUNT = defined("amount");
  private static final SchemaForm STEPS = defined("steps");

  private RequestSchema() {}

  static SchemaForm request() {
    return object(RequestReader.KEYS, RequestSchema::key);
  }

  static Map<String, Object> definitions() {
    SchemaForm step = object(StepReader.KEYS, RequestSchema::step).with("maxProperties", 1);
    SchemaForm drawn =
        object(DistributionReader.KEYS, RequestSchema::distribution).with("maxProperties", 1);
    return new TreeMap<>(
        Map.of(
            "steps", anyOf(STEPS.list(), step).keywords(),
            "amount", anyOf(QUANTITY, drawn).keywords()));
  }

  private static SchemaForm key(String key) {
    return switch (key) {
      case "name" -> SCALAR.about("What reports call this kind of request");
      case "weight" -> SCALAR.about("Its share of the mix, relative to the others; 1 by default");
      case "steps" -> STEPS.about("What the server does for it, in order");
      case "http" ->
          anyOf(object(HttpReader.KEYS, RequestSchema::http), SCALAR)
              .about("A request for a command or url, or just its path");
      default -> throw Schema.undescribed(key);
    };
  }

  private static SchemaForm http(String key) {
    return switch (key) {
      case "path" -> SCALAR.about("The path, with its query");
      case "method" -> SCALAR.about("GET by default, or POST with a body");
      case "status" ->
          SCALAR.about("The status that counts as an answer; by default any below 400");
      case "headers" -> named(SCALAR).about("Further headers");
      case "body" -> SCALAR.about("Text, sent exactly as written");
      default -> throw Schema.undescribed(key);
    };
  }

  private static SchemaForm step(String key) {
    SchemaForm call = anyOf(AMOUNT, object(StepReader.WAIT_KEYS, RequestSchema::backendCall));
    return switch (key) {
      case "cpu" -> AMOUNT.about("Computation that takes this long");
      case "wait" -> call.about("A call to a backend");
      case "block" -> call.about("A call to a backend through a driver that can only block");
      case "pin" -> AMOUNT.about("A native call that keeps its OS thread");
      case "alloc" -> AMOUNT.about("Memory that is freed when the request ends");
      case "leak" -> AMOUNT.about("Memory that is never freed");
      case "file" -> AMOUNT.about("A scratch file of this size, written, synced and read back");
      case "sql" -> SCALAR.about("A statement on PostgreSQL");
      case "call" -> SCALAR.about("A class from a --plugin jar");
      case "parallel" -> STEPS.about("Steps started together and all awaited");
      case "locked" -> STEPS.about("Steps run under the server's one lock");
      default -> throw Schema.undescribed(key);
    };
  }

  private static SchemaForm backendCall(String key) {
    return switch (key) {
      case "backend" -> SCALAR.about("A name from 'backends'");
      case "for" -> AMOUNT.about("How long the backend takes");
      default -> throw Schema.undescribed(key);
    };
  }

  private static SchemaForm distribution(String key) {
    return switch (key) {
      case "exponential" -> QUANTITY.about("Exponential with this mean");
      case "uniform" -> QUANTITY.pair().about("Even between [LOW, HIGH]");
      case "lognormal" ->
          object(
                  DistributionReader.LOGNORMAL_KEYS,
                  p -> QUANTITY.about("The " + p + " of the draws"))
              .about("Log-normal with these percentiles");
      default -> throw Schema.undescribed(key);
    };
  }
}

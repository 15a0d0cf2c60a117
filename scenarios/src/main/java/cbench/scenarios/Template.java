package cbench.scenarios;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A text of a request, with the places at which values are filled in. */
public record Template(List<Template.Part> parts) {
  /** A piece of the text. */
  @JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
  public sealed interface Part {
    /** Returns it as a scenario writes it, and so without any private value. */
    default String written() {
      return switch (this) {
        case Literal literal -> literal.text();
        case Secret secret -> "${env:" + secret.name() + "}";
        case Uuid _ -> "${uuid}";
        case Seq _ -> "${seq}";
        case Random random -> "${random:" + random.low() + ".." + random.high() + "}";
        case Column column -> "${" + column.name() + "}";
        case Captured captured -> "${" + captured.name() + "}";
      };
    }

    /** Whether it can differ from one request to the next. */
    default boolean varies() {
      return switch (this) {
        case Literal _, Secret _ -> false;
        case Uuid _, Seq _, Random _, Column _ -> true;
        case Captured captured -> !captured.prepared();
      };
    }
  }

  /** Text that is sent as it stands. */
  public record Literal(String text) implements Part {}

  /** A variable of the environment, whose {@code text} is already escaped. */
  public record Secret(String name, String text) implements Part {}

  /** An identifier that never repeats. */
  public record Uuid() implements Part {}

  /** A number that never repeats. */
  public record Seq() implements Part {}

  /** A whole number, with both bounds included. Each use has another {@code index}. */
  public record Random(long low, long high, int index) implements Part {}

  /** A value of a row, by its indexes in {@link Dependencies#data} and {@link DataFile#columns}. */
  public record Column(String name, int file, int column) implements Part {}

  /** A value from an earlier response: one of the same flow, or else one to a preparing request. */
  public record Captured(String name, Place place, boolean prepared) implements Part {}

  public static Template of(String text) {
    return new Template(List.of(new Literal(text)));
  }

  public String written() {
    return parts.stream().map(Part::written).collect(joining());
  }
}

package cbench.reports.advice;

import static java.util.Objects.requireNonNull;

import cbench.api.Units;
import cbench.reports.charts.Axis;
import cbench.reports.charts.Axis.Scale;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The values of a variable or option, such as {@code 2ms} or {@code 4000}, placed along an axis.
 *
 * @param numeric false where they are words, or of unlike kinds, and keep the order given
 */
public record SweepAxis(Axis axis, Map<String, Double> positions, boolean numeric) {
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,15}(?:\\.\\d{1,15})?) *(\\D*)");

  /** On a linear scale, neighbours closer than this share of the whole would collide. */
  private static final double CROWDED = 0.04;

  private record Quantity(double size, String kind) {}

  public static SweepAxis of(String name, List<String> values) {
    Map<String, Quantity> parsed = new HashMap<>();
    values.forEach(value -> parse(value).ifPresent(quantity -> parsed.put(value, quantity)));
    List<Double> sizes = parsed.values().stream().map(Quantity::size).distinct().sorted().toList();
    var kinds = parsed.values().stream().filter(q -> q.size() > 0).map(Quantity::kind).distinct();
    boolean numeric = sizes.size() == values.size() && kinds.count() == 1;
    Scale scale = numeric ? Axis.logIfFarApart(name, sizes, Scale.FITTED).scale() : Scale.FITTED;
    boolean crowded =
        numeric
            && sizes.getFirst() == 0
            && sizes.size() > 2
            && sizes.get(1) < CROWDED * sizes.getLast();
    var positions = new HashMap<String, Double>();
    var ticks = new HashMap<Double, String>();
    for (String value : values) {
      double position = values.indexOf(value);
      if (numeric) {
        double size = requireNonNull(parsed.get(value)).size();
        position = crowded ? sizes.indexOf(size) : size;
      }
      positions.put(value, position);
      ticks.put(position, value);
    }
    return new SweepAxis(
        new Axis(crowded ? name + ", not to scale" : name, scale, ticks), positions, numeric);
  }

  public double position(String value) {
    return requireNonNull(positions.get(value));
  }

  private static Optional<Quantity> parse(String value) {
    Matcher matcher = QUANTITY.matcher(value.strip());
    if (!matcher.matches()) {
      return Optional.empty();
    }
    String suffix = matcher.group(2).toLowerCase(Locale.ROOT);
    return inUnit(value, text -> Units.nanos(text) / 1e9, "s")
        .or(() -> inUnit(value, text -> (double) Units.bytes(text), "b"))
        .or(() -> Optional.of(new Quantity(Double.parseDouble(matcher.group(1)), suffix)));
  }

  private static Optional<Quantity> inUnit(
      String value, ToDoubleFunction<String> reader, String kind) {
    try {
      return Optional.of(new Quantity(reader.applyAsDouble(value), kind));
    } catch (IllegalArgumentException otherKindOfValue) {
      return Optional.empty();
    }
  }
}

package cbench.results.store;

import static java.util.Objects.requireNonNull;

import cbench.results.Capacity;
import cbench.results.ContenderInfo;
import cbench.results.Course;
import cbench.results.LatencyTarget;
import cbench.results.Load;
import cbench.results.Measurement;
import cbench.results.Measurement.Counts;
import cbench.results.Measurement.Part;
import cbench.results.Responses;
import cbench.results.Results;
import cbench.results.metrics.Histograms;
import cbench.results.metrics.Metric;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds damage, from an edit or a bad disk, in results that still parse. */
final class ResultsCheck {
  private record Field(String name, Method accessor, boolean optional) {}

  private static final ClassValue<List<Field>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
          return Stream.of(type.getRecordComponents())
              .map(
                  part ->
                      new Field(
                          part.getName().replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT),
                          part.getAccessor(),
                          part.getAnnotatedType().isAnnotationPresent(Nullable.class)))
              .toList();
        }
      };

  private ResultsCheck() {}

  /** Throws an {@link IllegalArgumentException} that names the first fault. */
  static void check(Results results) {
    String gap = gap(results);
    if (gap != null) {
      throw new IllegalArgumentException(gap.substring(1) + " is missing or not a finite number");
    }
    Set<String> names =
        results.design().contenders().stream().map(ContenderInfo::name).collect(Collectors.toSet());
    LatencyTarget target = results.design().capacity();
    require(
        target == null || Metric.named(target.metric()).map(Metric::percentile).isPresent(),
        "design.capacity.metric is not a percentile of latency");
    var seen = new HashSet<List<Object>>();
    for (int i = 0; i < results.measurements().size(); i++) {
      Measurement m = results.measurements().get(i);
      String path = "measurements[" + i + "]";
      boolean search = m.load() instanceof Load.CapacitySearch;
      require(
          names.contains(m.contender()), path + " names an unknown contender, " + m.contender());

      require(!search || target != null, "design.capacity is missing");
      require(!search || !m.valid() || m.capacity() != null, path + ".capacity is missing");
      require(
          !m.valid() || seen.add(List.of(m.contender(), m.round(), m.variables(), m.load())),
          path + " repeats a valid measurement");
      for (Metric metric : Metric.values()) {
        Object figure = m.figures().get(metric.key());
        require(
            figure == null
                || (figure instanceof Number number && Double.isFinite(number.doubleValue())),
            path + "." + metric.key() + " is not a finite number");
      }
      check(requireNonNull(m.part(null)), path);
      m.byRequest().forEach((kind, part) -> check(part, path + ".by_request." + kind));
      if (m.capacity() != null) {
        check(m.capacity(), path + ".capacity");
      }
      if (m.course() != null) {
        check(
            m.course(),
            m.load() instanceof Load.Phases load ? load.phases().size() : 0,
            path + ".course");
      }
    }
  }

  private static void check(Capacity capacity, String path) {
    require(capacity.rps() >= 0, path + ".rps is negative");
    require(
        capacity.missedRps() == null || capacity.missedRps() >= capacity.rps(),
        path + ".missed_rps is below the capacity");
  }

  private static void check(Course course, int phases, String path) {
    require(course.phases().size() == phases, path + ".phases are not those of the load");
    for (int i = 0; i < phases; i++) {
      check(course.phases().get(i).requests(), path + ".phases[" + i + "].requests");
    }
    for (Course.Disturbance one : course.disturbances()) {
      require(
          one.fromS() <= one.toS() && (one.recoveryS() == null || one.recoveryS() >= 0),
          path + ".disturbances hold a negative time");
    }
  }

  private static void check(Part part, String path) {
    Counts counts = part.requests();
    require(
        LongStream.of(counts.ok(), counts.failed(), counts.timedOut(), counts.unsent())
                .allMatch(n -> n >= 0)
            && counts.scheduled() == counts.timed() + counts.failed(),
        path + ".requests do not add up to those scheduled");
    Responses responses = part.responses();
    require(
        responses == null
            || (!responses.statuses().isEmpty()
                && responses.statuses().values().stream().allMatch(n -> n > 0)),
        path + ".responses.statuses must hold positive counts");
    if (part.histogram() != null) {
      try {
        Histograms.decode(part.histogram());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(path + ".histogram cannot be decoded", e);
      }
    }
  }

  /** Returns the path to the first required value that is missing, or null if none is. */
  private static @Nullable String gap(@Nullable Object value) {
    return switch (value) {
      case null -> "";
      case Double number -> Double.isFinite(number) ? null : "";
      case Record record -> gapInRecord(record);
      case List<?> list -> {
        for (int i = 0; i < list.size(); i++) {
          String gap = gap(list.get(i));
          if (gap != null) {
            yield "[" + i + "]" + gap;
          }
        }
        yield null;
      }
      case Map<?, ?> map -> {
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          String gap = gap(entry.getValue());
          if (gap != null) {
            yield "." + entry.getKey() + gap;
          }
        }
        yield null;
      }
      default -> null;
    };
  }

  private static @Nullable String gapInRecord(Record record) {
    for (Field field : FIELDS.get(record.getClass())) {
      Object value;
      try {
        value = field.accessor().invoke(record);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(e.getMessage(), e);
      }
      // The scenario and the figures may hold nulls of their own.
      boolean exempt =
          value == null
              ? field.optional()
              : field.name().equals("scenario") || field.name().equals("figures");
      String gap = exempt ? null : gap(value);
      if (gap != null) {
        return "." + field.name() + gap;
      }
    }
    return null;
  }

  private static void require(boolean sound, String fault) {
    if (!sound) {
      throw new IllegalArgumentException(fault);
    }
  }
}

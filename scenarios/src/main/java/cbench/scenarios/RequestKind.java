package cbench.scenarios;

import cbench.api.Step;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of request, drawn in proportion to its positive {@code weight}. It has steps, or {@code
 * http}, or a {@code flow}. Either all requests of a variant have steps, or none has.
 *
 * @param readRate the bytes per second at which its client reads, or 0 for as fast as it can
 */
@RecordBuilder
public record RequestKind(
    String name,
    double weight,
    List<StepSpec> steps,
    @Nullable Http http,
    List<FlowPart> flow,
    long readRate)
    implements RequestKindBuilder.With {

  public RequestKind(String name, double weight, List<StepSpec> steps) {
    this(name, weight, steps, null, List.of(), 0);
  }

  public static RequestKind of(String name, double weight, Http http) {
    return new RequestKind(name, weight, List.of(), http, List.of(), 0);
  }

  public static RequestKind of(String name, double weight, List<FlowPart> flow) {
    return new RequestKind(name, weight, List.of(), null, flow, 0);
  }

  public boolean sendsHttp() {
    return http != null || !flow.isEmpty();
  }

  /** Returns the HTTP requests that it sends, in order. There are none if it has steps. */
  public List<FlowPart> parts() {
    return http == null ? flow : List.of(new FlowPart(name, http, List.of()));
  }

  /** Returns the name under which results give one of its {@link #parts}. */
  public String label(FlowPart part) {
    return flow.isEmpty() ? name : name + "/" + part.name();
  }

  /** Returns its own name, and those of the parts of its flow. */
  public Stream<String> labels() {
    return Stream.concat(Stream.of(name), flow.stream().map(this::label));
  }

  /** Whether its requests differ from each other, or more than their status is read. */
  public boolean dynamic() {
    return http == null
        ? !flow.isEmpty()
        : !http.check().equals(Http.Check.NONE) || http.parts().anyMatch(Template.Part::varies);
  }

  /** Returns every step, both the groups and their members. */
  public Stream<StepSpec> allSteps() {
    return steps.stream().flatMap(StepSpec::flattened);
  }

  public boolean uses(Step.Kind kind) {
    return allSteps().anyMatch(step -> step.kind() == kind);
  }

  /** Returns the index of the backend of each call that the request makes. */
  IntStream backends() {
    return allSteps()
        .filter(
            step ->
                step.value() == StepSpec.Value.BACKEND_NANOSECONDS || step.kind() == Step.Kind.HOLD)
        .mapToInt(StepSpec::index);
  }
}

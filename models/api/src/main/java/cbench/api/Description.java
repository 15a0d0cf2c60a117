package cbench.api;

import java.util.List;
import java.util.Map;

/**
 * What users see of a model.
 *
 * @param name as typed in a scenario: lower case, with hyphens
 * @param summary the mechanism in one sentence
 * @param unsupported each kind of step that the model cannot run, with the reason
 */
public record Description(
    String name, String summary, List<Option> options, Map<Step.Kind, String> unsupported) {
  /** Describes a model that can run every kind of step. */
  public Description(String name, String summary, Option... options) {
    this(name, summary, List.of(options), Map.of());
  }
}

package cbench.harness.plan;

import static java.util.stream.Collectors.joining;

import cbench.api.Description;
import cbench.api.Model;
import cbench.harness.BadUsage;
import cbench.scenarios.read.ScenarioLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;

/** The models that a scenario can name, and the plug-in jars. */
public record ModelRegistry(List<Model> all, List<Path> plugins) {
  public static ModelRegistry installed() {
    return of(ModelRegistry.class.getClassLoader(), List.of());
  }

  public static ModelRegistry of(ClassLoader loader, List<Path> plugins) {
    return new ModelRegistry(
        ServiceLoader.load(Model.class, loader).stream().map(ServiceLoader.Provider::get).toList(),
        plugins);
  }

  public Model named(String name) {
    return all.stream()
        .filter(model -> model.describe().name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new BadUsage(
                    "no model is named '%s'; choose from %s"
                        .formatted(
                            name,
                            all.stream().map(m -> m.describe().name()).collect(joining(", ")))));
  }

  public ScenarioLoader scenarios() {
    return new ScenarioLoader(descriptions());
  }

  public List<Description> descriptions() {
    return all.stream().map(Model::describe).toList();
  }
}

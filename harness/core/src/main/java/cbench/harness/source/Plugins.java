package cbench.harness.source;

import cbench.api.Call;
import cbench.api.Model;
import cbench.harness.BadUsage;
import cbench.harness.plan.ModelRegistry;
import cbench.scenarios.Scenario;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.ServiceConfigurationError;
import java.util.jar.JarFile;

/** The jars of {@code --plugin}. */
public final class Plugins {
  private final List<Path> jars = new ArrayList<>();
  private final ClassLoader loader;
  private final ModelRegistry models;

  public Plugins(List<Path> given) throws IOException {
    var urls = new ArrayList<URL>();
    for (Path file : given) {
      try (var _ = new JarFile(file.toFile())) {
        jars.add(file.toAbsolutePath().normalize());
      } catch (IOException e) {
        throw new BadUsage(
            "--plugin "
                + file
                + (Files.exists(file) ? " is not a jar that can be read" : " does not exist"));
      }
      if (jars.getLast().toString().contains(":")) {
        throw new BadUsage("--plugin " + file + ": a classpath can't hold a path with a colon");
      }
      urls.add(jars.getLast().toUri().toURL());
    }
    loader = new URLClassLoader(urls.toArray(URL[]::new), Plugins.class.getClassLoader());
    models = load(loader, jars);
  }

  /** Returns the built-in models, and those of the jars. */
  public ModelRegistry models() {
    return models;
  }

  private static ModelRegistry load(ClassLoader loader, List<Path> jars) {
    try {
      ModelRegistry models = ModelRegistry.of(loader, jars);
      var names = new HashSet<String>();
      for (Model model : models.all()) {
        if (!names.add(model.describe().name().toLowerCase(Locale.ROOT))) {
          throw new BadUsage(
              "two models are named '%s'; rename %s"
                  .formatted(model.describe().name(), model.getClass().getName()));
        }
      }
      return models;
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new BadUsage("a plug-in's model can't be loaded: " + e.getMessage());
    }
  }

  /**
   * Throws {@link BadUsage} unless a server could make each {@code call}. Runs none of their code.
   */
  public void checkCalls(Scenario scenario) {
    for (String name :
        scenario.variants().stream()
            .flatMap(variant -> variant.dependencies().calls().stream())
            .distinct()
            .toList()) {
      try {
        Class<?> type = Class.forName(name, false, loader);
        if (!Call.class.isAssignableFrom(type)
            || !Modifier.isPublic(type.getModifiers())
            || Modifier.isAbstract(type.getModifiers())) {
          throw new BadUsage(
              "call: " + name + " must be a public class that implements " + Call.class.getName());
        }
        var _ = type.getConstructor();
      } catch (ClassNotFoundException _) {
        throw new BadUsage(
            "call: there is no class "
                + name
                + (jars.isEmpty() ? "; give its jar with --plugin" : " in the jars of --plugin"));
      } catch (NoSuchMethodException _) {
        throw new BadUsage("call: " + name + " needs a public constructor that takes nothing");
      } catch (LinkageError e) {
        throw new BadUsage(
            "call: "
                + name
                + " can't be loaded; give the jars that it needs with --plugin too: "
                + e);
      }
    }
  }
}

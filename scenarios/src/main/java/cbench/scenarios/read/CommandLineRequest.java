package cbench.scenarios.read;

import cbench.scenarios.DataFile;
import cbench.scenarios.Http;
import cbench.scenarios.ScenarioException;
import cbench.scenarios.expand.EnvironmentVariables;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request with values in it, as the options of {@code load} give it. */
public record CommandLineRequest(Http http, List<DataFile> data) {
  /**
   * Reads it by the rules of a scenario, and throws {@link ScenarioException} where it breaks them.
   *
   * @param headers whole lines, each with a colon and a space after its name
   * @param files the path of each data file, by its name
   * @param order as a scenario gives it for a data file
   */
  public static CommandLineRequest read(
      String method,
      String path,
      List<String> headers,
      @Nullable String body,
      Map<String, String> files,
      String order) {
    var keys = new LinkedHashMap<String, Node>();
    keys.put("method", option("--method", method));
    keys.put("path", option("URL", path));
    var fields = new LinkedHashMap<String, Node>();
    for (String line : headers) {
      String[] field = line.split(": ", 2);
      Node value = option("-H " + field[0], field[1]);
      value.refuseIf(
          fields.put(field[0], value) != null,
          "this header is repeated; join its values with commas");
    }
    keys.put("headers", new Mapping(new Location("-H", ""), fields));
    if (body != null) {
      keys.put("body", option("--body", body));
    }
    var named = new LinkedHashMap<String, Node>();
    files.forEach(
        (name, file) ->
            named.put(
                name,
                Mapping.of("file", option("--data", file))
                    .with("order", option("--data-order", order))));
    var data = new DataReader(new Mapping(new Location("--data", ""), named));
    var templates = new TemplateReader(new EnvironmentVariables(System.getenv(), List.of()), data);
    Http http = new HttpReader(templates).read(new Mapping(new Location("URL", ""), keys));
    for (DataFile file : data.files()) {
      option("--data", "")
          .refuseIf(
              file.columns().isEmpty(),
              "the request uses no column, as in '${"
                  + file.name()
                  + ".id}'; put it in single quotes for the shell");
    }
    return new CommandLineRequest(http, data.files());
  }

  private static Scalar option(String name, String text) {
    return new Scalar(new Location(name, ""), text);
  }
}

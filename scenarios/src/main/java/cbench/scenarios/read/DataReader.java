package cbench.scenarios.read;

import cbench.scenarios.DataFile;
import cbench.scenarios.Place;
import cbench.scenarios.Template;
import cbench.scenarios.expand.Variables;
import cbench.scenarios.keys.RequestKeys;
import cbench.scenarios.yaml.Limits;
import cbench.scenarios.yaml.Location;
import cbench.scenarios.yaml.Mapping;
import cbench.scenarios.yaml.Node;
import cbench.scenarios.yaml.Scalar;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads {@code data}, and numbers the columns that requests use. It opens no file. */
final class DataReader {
  private final List<DataFile> files = new ArrayList<>();

  DataReader(Node data) {
    data.entries(Limits.DATA_FILES, "data files").forEach(this::add);
  }

  private void add(String name, Node node) {
    node.refuseIf(
        !Variables.NAME.matcher(name).matches(),
        "a data file's name is a letter, then letters, digits, - or _");
    node.refuseIf(indexOf(name) >= 0, "two data files have this name");
    Mapping keys = RequestKeys.DATA.read(RequestKeys.DATA_OR_FILE.spellOut(node));
    Scalar file = keys.get("file").scalar();
    node.refuseIf(file.isBlank(), "name a CSV file, as in " + name + ": " + name + ".csv");
    String order = keys.get("order", "random").scalar().choice("order", RequestKeys.ORDERS);
    files.add(
        new DataFile(
            name, file.value(), order.equals("sequential"), node.location().origin(), List.of()));
  }

  /**
   * Returns the column that a name such as {@code people.city} means, if it starts with a file's.
   */
  Optional<Template.Part> column(String name, Place place, Location use) {
    String[] words = name.split("\\.", 2);
    int index = words.length == 2 ? indexOf(words[0].strip()) : -1;
    if (index < 0) {
      return Optional.empty();
    }
    var columns = new ArrayList<>(files.get(index).columns());
    String column = words[1].strip();
    int found =
        IntStream.range(0, columns.size())
            .filter(
                i ->
                    columns.get(i).name().equalsIgnoreCase(column)
                        && columns.get(i).place() == place)
            .findFirst()
            .orElse(columns.size());
    if (found == columns.size()) {
      columns.add(new DataFile.Column(column, place, use.origin()));
      files.set(index, files.get(index).withColumns(List.copyOf(columns)));
    }
    return Optional.of(new Template.Column(name, index, found));
  }

  /** Returns the files, with the columns that have been asked for so far. */
  List<DataFile> files() {
    return List.copyOf(files);
  }

  private int indexOf(String name) {
    return IntStream.range(0, files.size())
        .filter(i -> files.get(i).name().equalsIgnoreCase(name))
        .findFirst()
        .orElse(-1);
  }
}

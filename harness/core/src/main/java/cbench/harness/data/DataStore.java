package cbench.harness.data;

import cbench.scenarios.DataFile;
import java.util.Arrays;
import java.util.List;

/** The role that keeps the rows of data files beside a generator, which may be on another host. */
public interface DataStore {
  /** A file is sent in pieces of this size, so that no message is large. */
  int CHUNK_BYTES = 3_000_000;

  boolean has(DataFile file);

  /** Takes the next piece of what {@link CsvFile#read} has returned. */
  void append(DataFile file, byte[] chunk, boolean last);

  /** Reads the files that requests use on this host, and gives the store those that it lacks. */
  static void fill(DataStore store, List<DataFile> files) {
    for (DataFile file : files) {
      if (!file.columns().isEmpty() && !store.has(file)) {
        byte[] values = CsvFile.read(file);
        for (int from = 0; from < values.length; from += CHUNK_BYTES) {
          int to = Math.min(values.length, from + CHUNK_BYTES);
          store.append(file, Arrays.copyOfRange(values, from, to), to == values.length);
        }
      }
    }
  }
}

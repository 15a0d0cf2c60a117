package cbench.harness.data;

import static java.util.Objects.requireNonNull;

import cbench.scenarios.DataFile;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The {@link DataStore} of this process. */
public final class DataTables implements DataStore {
  private final Map<DataFile, DataTable> tables = new ConcurrentHashMap<>();
  private ByteArrayOutputStream arriving = new ByteArrayOutputStream();

  @Override
  public boolean has(DataFile file) {
    return tables.containsKey(file);
  }

  @Override
  public void append(DataFile file, byte[] chunk, boolean last) {
    arriving.writeBytes(chunk);
    if (last) {
      tables.put(file, new DataTable(arriving.toByteArray(), file.columns().size()));
      arriving = new ByteArrayOutputStream();
    }
  }

  /** Returns the rows of a file that has been stored. */
  public DataTable get(DataFile file) {
    return requireNonNull(tables.get(file));
  }
}

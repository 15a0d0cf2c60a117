package cbench.results.store;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes to a file so that a failure names it. The JDK reports a full disk without a path. */
public final class OutputFile {
  private OutputFile() {}

  /** An action that writes to one file. */
  public interface Writing {
    void run() throws IOException;
  }

  public static void write(Path file, Writing writing) throws IOException {
    try {
      writing.run();
    } catch (FileSystemException named) {
      throw named;
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  public static void append(Path file, String text) throws IOException {
    write(
        file,
        () -> Files.writeString(file, text, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
  }
}

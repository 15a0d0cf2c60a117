package cbench.harness;

import cbench.results.store.AtomicFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Reads and writes the small records that a run keeps beside its results. */
public final class JsonFile {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .build();

  private JsonFile() {}

  /** Returns nothing if there is no readable file, and throws {@link BadUsage} if it is damaged. */
  public static <T> Optional<T> read(Path file, Class<T> type) {
    try {
      return Files.isReadable(file)
          ? Optional.ofNullable(JSON.readValue(file, type))
          : Optional.empty();
    } catch (JacksonException e) {
      throw new BadUsage(file + " is damaged: " + e.getOriginalMessage());
    }
  }

  public static void write(Path file, Record value) {
    AtomicFile.write(file, JSON.writeValueAsBytes(value));
  }
}

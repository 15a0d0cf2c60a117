package cbench.results.store;

import static java.util.stream.Collectors.joining;

import cbench.results.Results;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Reads and writes {@code results.json}. */
public final class ResultsFile {
  public static final String FILE = "results.json";

  static final JsonMapper MAPPER =
      JsonMapper.builder()
          .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
          .annotationIntrospector(new PrimitivesRequired())
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .enable(SerializationFeature.INDENT_OUTPUT)
          .defaultPrettyPrinter(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                          .withObjectEmptySeparator("")
                          .withArrayEmptySeparator(""))
                  .withObjectIndenter(new DefaultIndenter("  ", "\n"))
                  .withArrayIndenter(new DefaultIndenter("  ", "\n")))
          .addModule(
              new SimpleModule()
                  .addSerializer(Double.class, new FiniteOrNull())
                  .addSerializer(double.class, new FiniteOrNull()))
          .build();

  private ResultsFile() {}

  /**
   * Replaces the results in a folder. If that fails, the earlier ones stay as they were.
   *
   * @throws UncheckedIOException for a full disk, say
   */
  public static void write(Path dir, Results results) {
    AtomicFile.write(
        dir.resolve(FILE),
        out -> {
          try {
            MAPPER.writer().without(StreamWriteFeature.AUTO_CLOSE_TARGET).writeValue(out, results);

          } catch (JacksonException e) {
            for (Throwable cause = e; cause != null; cause = cause.getCause()) {
              if (cause instanceof IOException failure) {
                throw failure;
              }
            }
            throw e;
          }
          out.write('\n');
        });
    try {
      Files.deleteIfExists(dir.resolve(Journal.FILE));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns any of the stored records as it would stand in the file. */
  public static String json(Object value) {
    return MAPPER.writeValueAsString(value);
  }

  /**
   * Reads the results of this or any earlier release.
   *
   * @throws BadResultsException if they are missing, damaged or from a later format
   */
  public static Results read(Path dirOrFile) {
    Path file = Files.isDirectory(dirOrFile) ? dirOrFile.resolve(FILE) : dirOrFile;
    try (InputStream in = Files.newInputStream(file)) {
      checkFormat(file);
      Results stored = MAPPER.readValue(in, Results.class);
      Results results =
          stored.format() == 1 ? FormatOne.migrate(stored) : Journal.addTo(stored, file);
      ResultsCheck.check(results);
      return results;
    } catch (NoSuchFileException e) {
      throw new BadResultsException(file + " does not exist: name the folder of a run", e);
    } catch (IOException e) {
      throw new BadResultsException(file + " cannot be read: " + e, e);
    } catch (UnexpectedEndOfInputException e) {
      throw new BadResultsException(file + " is cut short" + place(e), e);
    } catch (JacksonException e) {
      throw new BadResultsException(file + " is damaged" + place(e) + ": " + cause(e), e);
    } catch (IllegalArgumentException e) {
      throw new BadResultsException(file + " is damaged: " + e.getMessage(), e);
    }
  }

  /** The format is read before the rest, which a later format may have changed. */
  private static void checkFormat(Path file) throws IOException {
    long format = format(file);
    if (format < 1) {
      throw new BadResultsException(
          file + " holds no cbench results: it has no format number", null);
    }
    if (format > Results.FORMAT) {
      throw new BadResultsException(
          file
              + " has format "
              + format
              + ", and this cbench reads up to "
              + Results.FORMAT
              + ": use a newer release",
          null);
    }
  }

  /** Returns 0 if the file has no format number. */
  private static long format(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file);
        JsonParser json = MAPPER.createParser(in)) {
      boolean object = json.nextToken() == JsonToken.START_OBJECT;
      while (object && json.nextToken() == JsonToken.PROPERTY_NAME) {
        if (json.nextToken() == JsonToken.VALUE_NUMBER_INT && json.currentName().equals("format")) {
          return json.getLongValue();
        }
        json.skipChildren();
      }
      return 0;
    }
  }

  private static String place(JacksonException e) {
    String path =
        e.getPath().stream()
            .map(
                step ->
                    step.getPropertyName() == null
                        ? "[" + step.getIndex() + "]"
                        : "." + step.getPropertyName())
            .collect(joining());
    if (misfit(e)) {
      return " at " + path.substring(1);
    }
    return e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
  }

  private static String cause(JacksonException e) {
    return misfit(e) ? "the value is missing or of the wrong kind" : e.getOriginalMessage();
  }

  /** Whether the JSON is sound, and a value in it does not fit the format. */
  private static boolean misfit(JacksonException e) {
    return !e.getPath().isEmpty() && !(e instanceof StreamReadException);
  }

  /** Without this a missing count would read as 0. */
  private static final class PrimitivesRequired extends JacksonAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public Boolean hasRequiredMarker(MapperConfig<?> config, AnnotatedMember member) {
      return member.getRawType().isPrimitive();
    }
  }

  /** JSON has no NaN or infinity. */
  private static final class FiniteOrNull extends ValueSerializer<Double> {
    @Override
    public void serialize(Double value, JsonGenerator json, SerializationContext context) {
      if (Double.isFinite(value)) {
        json.writeNumber(value);
      } else {
        json.writeNull();
      }
    }
  }
}

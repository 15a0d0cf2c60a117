package cbench.harness.traces;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;

/** Opens one file, and tells its format by how it begins. */
final class RecordingFile {
  private static final int HEAD_BYTES = 1 << 16;
  private static final Pattern JSON = Pattern.compile("\\uFEFF?\\s*(\\{|\\[\\s*[\\[\\]{])");
  private static final String FORMATS =
      "OTLP JSON, Tempo, Jaeger or Zipkin v2 traces, a HAR file, or an access log in the combined format";

  private RecordingFile() {}

  static void read(Path file, Recording into) {
    int before = into.size();
    try (InputStream in = open(file)) {
      byte[] bytes = peek(in, HEAD_BYTES);
      // Windows PowerShell saves what a command prints as UTF-16.
      Charset charset =
          bytes.length > 1 && (bytes[0] & 0xfe) == 0xfe ? StandardCharsets.UTF_16 : UTF_8;
      String head = new String(bytes, charset);
      if (JSON.matcher(head).lookingAt()) {
        new JsonRecording(into).read(in);
      } else if (AccessLog.recognises(head)) {
        AccessLog.read(new BufferedReader(new InputStreamReader(in, charset)), into);
      } else {
        throw new BadUsage(
            file
                + (head.isBlank()
                    ? " is empty"
                    : " is not in a format that can be imported: " + FORMATS));
      }
    } catch (IOException | JacksonException e) {
      throw new BadUsage(file + " " + fault(e));
    }
    if (into.size() == before) {
      throw new BadUsage(file + " holds no span or request with a time; give " + FORMATS);
    }
  }

  /** A parser's own message would quote the file, which may be private. */
  private static String fault(Exception e) {
    return switch (e) {
      case EOFException _ -> "is cut short: its gzip data ends early";
      case ZipException _ -> "is damaged: its gzip data can't be unpacked";
      case JacksonException json when json.getCause() instanceof IOException cause -> fault(cause);
      case UnexpectedEndOfInputException json -> "is cut short: its JSON ends early" + line(json);
      case JacksonException json -> "is cut short or damaged: it is not valid JSON" + line(json);
      default -> "can't be read: " + e.getMessage();
    };
  }

  private static String line(JacksonException e) {
    return e.getLocation() == null ? "" : ", at line " + e.getLocation().getLineNr();
  }

  /** A {@link FileInputStream} can also read a pipe, such as {@code /dev/stdin}. */
  private static InputStream open(Path file) throws IOException {
    if (!Files.exists(file)) {
      throw new BadUsage(file + " does not exist");
    }
    InputStream in = new BufferedInputStream(new FileInputStream(file.toFile()), HEAD_BYTES);
    return Arrays.equals(peek(in, 2), new byte[] {0x1f, (byte) 0x8b})
        ? new BufferedInputStream(new GZIPInputStream(in, HEAD_BYTES), HEAD_BYTES)
        : in;
  }

  private static byte[] peek(InputStream in, int length) throws IOException {
    in.mark(length);
    byte[] head = in.readNBytes(length);
    in.reset();
    return head;
  }
}

package cbench.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import cbench.api.Request;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Encodes and decodes the lines that the backend, the workers and Redis exchange. */
public final class LineCodec {
  private static final int MAX_LENGTH = 2 * Request.MAX_TARGET;

  private final StringBuilder partial = new StringBuilder();

  public static ByteBuffer encode(String line) {
    return ByteBuffer.wrap(line.concat("\n").getBytes(ISO_8859_1));
  }

  /** Consumes bytes up to the end of the next line. Returns null if they run out first. */
  public @Nullable String next(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      char c = (char) (bytes.get() & 0xFF);
      if (c == '\n') {
        String line = partial.toString();
        partial.setLength(0);
        return line;
      } else if (c != '\r') {
        partial.append(c);
      }
    }
    if (partial.length() > MAX_LENGTH) {
      throw new IOException("a line exceeds " + MAX_LENGTH + " bytes");
    }
    return null;
  }
}

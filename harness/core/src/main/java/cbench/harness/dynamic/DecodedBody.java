package cbench.harness.dynamic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** A response's body without its compression, in the first {@code length} bytes of an array. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record DecodedBody(byte[] bytes, int length) implements BodySearch {
  /** A larger body can't be checked or captured from. */
  static final int MOST_BYTES = 16_000_000;

  /** Returns null if the body is too large, or is compressed in a way that can't be undone. */
  static @Nullable DecodedBody of(Response response) {
    if (response.keptLength() < response.bodyBytes()) {
      return null;
    }
    List<String> encodings = response.headers("Content-Encoding");
    if (encodings.isEmpty() || encodings.getFirst().equalsIgnoreCase("identity")) {
      return new DecodedBody(response.kept(), response.keptLength());
    }
    try (var in =
        new GZIPInputStream(new ByteArrayInputStream(response.kept(), 0, response.keptLength()))) {
      byte[] plain = in.readNBytes(MOST_BYTES + 1);
      return plain.length > MOST_BYTES ? null : new DecodedBody(plain, plain.length);
    } catch (IOException _) {
      return null;
    }
  }

  @Override
  public boolean contains(int index, byte[] text) {
    // In this encoding each byte is one character, and the JVM searches strings with vectors.
    return new String(bytes, 0, length, ISO_8859_1).contains(new String(text, ISO_8859_1));
  }

  @Override
  public @Nullable JsonValue json(JsonSelector path) {
    return path.find(bytes, length);
  }

  /** Returns the first group of the first match, or all of it if the pattern has no group. */
  @Nullable String match(Pattern pattern) {
    Matcher matcher = pattern.matcher(new String(bytes, 0, length, UTF_8));
    try {
      return matcher.find() ? matcher.group(Math.min(1, matcher.groupCount())) : null;
    } catch (StackOverflowError _) {
      // A repeated group, as in (.|\n)*, takes a frame for each character.
      return null;
    }
  }
}

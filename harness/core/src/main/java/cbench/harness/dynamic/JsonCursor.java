package cbench.harness.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Moves through JSON text to one value. A parser takes longer over a response of 1 kB than the
 * kernel does over the whole request, so this only counts quotes and brackets in what it passes,
 * eight bytes at a time, and does not validate it.
 */
final class JsonCursor {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7f * ONES;

  private final byte[] text;
  private final int end;
  private int at;

  JsonCursor(byte[] text, int end) {
    this.text = text;
    this.end = end;
  }

  /** Moves from an object to the value of its field, and returns false if there is none. */
  boolean enterField(byte[] name) {
    for (boolean more = take('{'); more && peek() == '"'; more = take(',')) {
      int start = at;
      boolean escaped = skipString();
      boolean found =
          escaped
              ? Arrays.equals(unescaped(start).getBytes(UTF_8), name)
              : at - start == name.length + 2
                  && Arrays.equals(text, start + 1, at - 1, name, 0, name.length);
      boolean hasValue = take(':');
      if (found || !hasValue) {
        return hasValue;
      }
      skipValue();
    }
    return false;
  }

  /** Moves from an array to one of its items, and returns false if there is none. */
  boolean enterItem(int index) {
    boolean more = take('[') && peek() != ']';
    for (int i = 0; more && i < index; i++) {
      skipValue();
      more = take(',');
    }
    return more;
  }

  /** Returns the value here, and throws Jackson's exception if it is none. */
  JsonValue value() {
    int first = peek();
    int start = at;
    if (first == '"' && !skipString() && at <= end) {
      return JsonValue.of(new String(text, start + 1, at - start - 2, UTF_8));
    }
    at = start;
    skipValue();
    return JsonValue.of(
        JsonSelector.JSON.readValue(
            text, Math.min(start, end), Math.min(at, end) - Math.min(start, end), Object.class));
  }

  private String unescaped(int start) {
    return JsonSelector.JSON.readValue(text, start, Math.min(at, end) - start, String.class);
  }

  private void skipValue() {
    switch (peek()) {
      case '"' -> skipString();
      case '{', '[' -> skipStructure();
      default -> {
        while (at < end && text[at] != ',' && (text[at] | 0x20) != '}') {
          at++;
        }
      }
    }
  }

  /**
   * Returns whether the string holds an escape. One that is not closed leaves this past the end.
   */
  private boolean skipString() {
    boolean escaped = false;
    at++;
    while (at + Long.BYTES <= end && (matches(word(at), '"') | matches(word(at), '\\')) == 0) {
      at += Long.BYTES;
    }
    for (; at < end && text[at] != '"'; at++) {
      if (text[at] == '\\') {
        escaped = true;
        at++;
      }
    }
    at++;
    return escaped;
  }

  private void skipStructure() {
    int depth = 1;
    boolean inString = false;
    at++;
    while (at < end && depth > 0) {
      inString ^= skipWordsWithoutBrackets();
      if (at + Long.BYTES <= end && matches(word(at), '\\') == 0) {
        long word = word(at);
        // The product's bytes count the quotes so far, and an odd count is inside a string.
        long inside = ((matches(word, '"') + (inString ? 1 : 0)) * ONES) & ONES;
        // Square and curly brackets differ in this one bit.
        long folded = word | (0x20 * ONES);
        int closed = sum(matches(folded, '}') & ~inside);
        if (closed < depth) {
          depth += sum(matches(folded, '{') & ~inside) - closed;
          inString = (inside >>> 56) != 0;
          at += Long.BYTES;
          continue;
        }
      }
      // The structure may end in this word, or the word holds an escape.
      for (int stop = Math.min(end, at + Long.BYTES); at < stop && depth > 0; at++) {
        int next = text[at];
        if (next == '\\') {
          at++;
        } else if (next == '"') {
          inString = !inString;
        } else if (!inString) {
          depth += (next | 0x20) == '{' ? 1 : (next | 0x20) == '}' ? -1 : 0;
        }
      }
    }
  }

  /**
   * Stops at a word that may hold a bracket or a backslash. Returns whether it passed an odd number
   * of quotes.
   */
  private boolean skipWordsWithoutBrackets() {
    long quotes = 0;
    int next = at;
    for (int last = end - Long.BYTES; next <= last; next += Long.BYTES) {
      long word = word(next);
      // This makes a zero of each byte from X to _ and from x to DEL.
      long rest = (word & 0xd8d8d8d8d8d8d8d8L) ^ (0x58 * ONES);
      if (((rest - ONES) & ~rest & ~LOW_BITS) != 0) {
        break;
      }
      quotes ^= matches(word, '"');
    }
    at = next;
    return sum(quotes) % 2 != 0;
  }

  private long word(int index) {
    return (long) WORDS.get(text, index);
  }

  /**
   * Returns a word with 1 in each byte where {@code word} has this character, and 0 in the others.
   */
  private static long matches(long word, char character) {
    long difference = word ^ (character * ONES);
    return (~(((difference & LOW_BITS) + LOW_BITS) | difference) >>> 7) & ONES;
  }

  private static int sum(long bytes) {
    return (int) ((bytes * ONES) >>> 56);
  }

  private boolean take(char wanted) {
    boolean found = peek() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  /** Passes over white space and any byte order mark, and returns the next byte or else 0. */
  private int peek() {
    while (at < end && text[at] <= ' ') {
      at++;
    }
    return at < end ? text[at] : 0;
  }
}

package cbench.harness.generator;

import cbench.harness.data.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Finds the lines of a response. It copies one only if that is spread over several reads. */
final class LineReader {
  private static final VarHandle WORDS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
  private static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  private ByteBuffer begun = NOTHING;
  private ByteBuffer source = NOTHING;
  private int from;
  private int to;

  /**
   * Consumes bytes up to the next line feed, and returns whether one came. The other methods then
   * read that line without its ending, or else as much of it as has come. They hold until {@code
   * bytes} changes.
   */
  boolean next(ByteBuffer bytes) {
    int start = bytes.position();
    int end = lineFeed(bytes, start);
    boolean whole = end < bytes.limit();
    bytes.position(whole ? end + 1 : end);
    if (whole && begun.position() == 0) {
      source = bytes;
      from = start;
      to = end;
    } else {
      if (begun.remaining() < end - start) {
        begun =
            ByteBuffer.allocate(2 * (begun.position() + end - start))
                .put(begun.slice(0, begun.position()));
      }
      source = begun.put(bytes.slice(start, end - start));
      from = 0;
      to = begun.position();
      begun = whole ? NOTHING : begun;
    }
    to -= to > from && source.get(to - 1) == '\r' ? 1 : 0;
    return whole;
  }

  /** Looks at eight bytes at a time. Returns the limit if there is none. */
  private static int lineFeed(ByteBuffer bytes, int start) {
    int at = start;
    for (int last = bytes.limit() - Long.BYTES; at <= last; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at) ^ (EACH_BYTE * '\n');
      long zeros = (word - EACH_BYTE) & ~word & (EACH_BYTE << 7);
      if (zeros != 0) {
        return at + Long.numberOfTrailingZeros(zeros) / Byte.SIZE;
      }
    }
    while (at < bytes.limit() && bytes.get(at) != '\n') {
      at++;
    }
    return at;
  }

  boolean unfinished() {
    return begun.position() > 0;
  }

  int length() {
    return to - from;
  }

  /** Returns the byte at this place in the line, or -1 beyond its end. */
  int at(int index) {
    return index < length() ? source.get(from + index) & 0xff : -1;
  }

  /** Whether {@code word}, which is in lower case, stands at this place in any case. */
  boolean has(int index, String word) {
    for (int i = 0; i < word.length(); i++) {
      if ((at(index + i) | 0x20) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the first place from {@code index} on that holds no blank. */
  int skipBlanks(int index) {
    int at = index;
    while (at(at) == ' ' || at(at) == '\t') {
      at++;
    }
    return at;
  }

  /** Reads a number that only blanks or a {@code ;} may follow. Returns -1 if there is none. */
  long number(int index, int radix) {
    long number = 0;
    int end = index;
    for (int digit; (digit = Character.digit(at(end), radix)) >= 0 && number < 1L << 56; end++) {
      number = number * radix + digit;
    }
    int next = at(skipBlanks(end));
    return end > index && (next < 0 || next == ';') ? number : -1;
  }

  /** Appends the line, with each byte as one character. */
  void copyTo(Bytes out) {
    out.add(source, from, length());
  }
}

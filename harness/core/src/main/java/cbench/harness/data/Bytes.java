package cbench.harness.data;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A growing array in which a request is put together. It is cheaper than a {@code ByteBuf} for many
 * small pieces.
 */
public final class Bytes {
  private byte[] array = new byte[0];
  private int length;

  /** Returns the array, of which the first {@link #length} bytes count. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  public Bytes clear() {
    length = 0;
    return this;
  }

  public Bytes add(byte[] bytes) {
    return add(bytes, 0, bytes.length);
  }

  public Bytes add(byte[] bytes, int from, int count) {
    reserve(count);
    System.arraycopy(bytes, from, array, length, count);
    length += count;
    return this;
  }

  public Bytes add(ByteBuffer bytes, int from, int count) {
    reserve(count);
    bytes.get(from, array, length, count);
    length += count;
    return this;
  }

  /** Adds a text of which each character is one byte. */
  @SuppressWarnings("deprecation") // It is deprecated for the texts that this does not take.
  public Bytes addLatin1(String text) {
    reserve(text.length());
    text.getBytes(0, text.length(), array, length);
    length += text.length();
    return this;
  }

  /** Adds a number in decimal. Unlike {@link Long#toString}, it makes no garbage. */
  public Bytes add(long number) {
    if (number < 0) {
      return addLatin1(Long.toString(number));
    }
    int digits = 1;
    for (long power = 10; digits < 19 && power <= number; power *= 10) {
      digits++;
    }
    reserve(digits);
    length += digits;
    long rest = number;
    for (int i = 1; i <= digits; i++, rest /= 10) {
      array[length - i] = (byte) ('0' + rest % 10);
    }
    return this;
  }

  public byte[] toArray() {
    return Arrays.copyOf(array, length);
  }

  private void reserve(int count) {
    if (length + count > array.length) {
      array = Arrays.copyOf(array, Math.max(length + count, 2 * array.length));
    }
  }
}

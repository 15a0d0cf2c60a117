package cbench.reports;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.LongStream;
import java.util.zip.InflaterInputStream;

/**
 * The occupied buckets of stored histograms. HdrHistogram's own decoding, adding and percentiles
 * each walk some 20,000 buckets, nearly all empty, which would be most of a large report's time.
 * This reads its compressed V2 form directly, and gives the same percentiles.
 */
final class Distribution {
  static final Distribution EMPTY = new Distribution(new long[0], new long[0]);

  private static final int COMPRESSED_COOKIE = 0x1c849314;
  private static final int COOKIE = 0x1c849313;
  private static final int MOST_BYTES = 1 << 22;

  /** The highest value of each bucket, ascending. */
  private final long[] nanos;

  private final long[] counts;
  private final long total;

  private Distribution(long[] nanos, long[] counts) {
    this.nanos = nanos;
    this.counts = counts;
    this.total = LongStream.of(counts).sum();
  }

  /** Throws an {@link IllegalArgumentException} unless {@link Histograms#encode} made the text. */
  static Distribution decode(String encoded) {
    try {
      ByteBuffer outer = ByteBuffer.wrap(Base64.getDecoder().decode(encoded));
      require(outer.getInt() == COMPRESSED_COOKIE && outer.getInt() == outer.remaining());
      try (var in =
          new InflaterInputStream(
              new ByteArrayInputStream(outer.array(), outer.position(), outer.remaining()))) {
        return read(ByteBuffer.wrap(in.readNBytes(MOST_BYTES)));
      }
    } catch (IOException | BufferUnderflowException e) {
      throw new IllegalArgumentException("not an encoded histogram", e);
    }
  }

  long total() {
    return total;
  }

  /** The value that this share of the samples, from 0 to 100, does not exceed; 0 without any. */
  long nanosAt(double percentile) {
    double rank = Math.ceil(Math.min(Math.nextDown(percentile), 100) * total / 100);
    long seen = 0;
    for (int i = 0; i < counts.length; i++) {
      seen += counts[i];
      if (seen >= rank) {
        return nanos[i];
      }
    }
    return 0;
  }

  Distribution plus(Distribution other) {
    long[] values = new long[nanos.length + other.nanos.length];
    long[] sums = new long[values.length];
    int size = 0;
    for (int a = 0, b = 0; a < nanos.length || b < other.nanos.length; size++) {
      long mine = a < nanos.length ? nanos[a] : Long.MAX_VALUE;
      long theirs = b < other.nanos.length ? other.nanos[b] : Long.MAX_VALUE;
      values[size] = Math.min(mine, theirs);
      sums[size] = (mine <= theirs ? counts[a++] : 0) + (theirs <= mine ? other.counts[b++] : 0);
    }
    return new Distribution(Arrays.copyOf(values, size), Arrays.copyOf(sums, size));
  }

  /** A header, then a count for each bucket, where -n stands for n empty ones. */
  private static Distribution read(ByteBuffer in) {
    require(in.getInt() == COOKIE);
    int length = in.getInt();
    in.getInt(); // A shift that has already been applied.
    int digits = in.getInt();
    long lowest = in.getLong();
    in.getLong(); // The highest trackable value.
    in.getDouble(); // The scale of a histogram of doubles.
    require(length == in.remaining() && digits >= 0 && digits <= 5 && lowest >= 1);
    // Each doubling of the value has 2^precision buckets, the first of which are 2^unit wide.
    int precision = log2(2 * (long) Math.pow(10, digits) - 1);
    int unit = log2(lowest);
    long[] nanos = new long[length];
    long[] counts = new long[length];
    int size = 0;
    for (long bucket = 0; in.hasRemaining(); ) {
      long count = zigZag(in);
      if (count > 0) {
        long doublings = Math.max(0, (bucket >> precision) - 1);
        require(bucket >= 0 && doublings + precision + unit < Long.SIZE - 2);
        nanos[size] = ((bucket - (doublings << precision) + 1) << (doublings + unit)) - 1;
        counts[size++] = count;
      }
      bucket += Math.max(1, -count);
    }
    return new Distribution(Arrays.copyOf(nanos, size), Arrays.copyOf(counts, size));
  }

  /** Seven bits a byte, lowest first, with the sign in the lowest of all. */
  private static long zigZag(ByteBuffer in) {
    long bits = 0;
    for (int shift = 0; ; shift += 7) {
      require(shift < 56);
      byte next = in.get();
      bits |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return (bits >>> 1) ^ -(bits & 1);
      }
    }
  }

  private static int log2(long value) {
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(value);
  }

  private static void require(boolean sound) {
    if (!sound) {
      throw new IllegalArgumentException("not an encoded histogram");
    }
  }
}

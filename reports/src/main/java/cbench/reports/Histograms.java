package cbench.reports;

import cbench.reports.data.Measurement.Latency;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.function.DoubleToLongFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Latency histograms, which hold nanoseconds to three significant digits. */
public final class Histograms {
  private static final double NANOS_PER_MS = 1e6;

  private Histograms() {}

  /** HdrHistogram's compressed form in Base64, as in its interval logs. */
  public static String encode(Histogram histogram) {
    ByteBuffer buffer = ByteBuffer.allocate(histogram.getNeededByteBufferCapacity());
    int length = histogram.encodeIntoCompressedByteBuffer(buffer);
    return Base64.getEncoder().encodeToString(Arrays.copyOf(buffer.array(), length));
  }

  /** Throws an {@link IllegalArgumentException} for text that {@link #encode} did not make. */
  public static Histogram decode(String encoded) {
    try {
      Histogram histogram =
          Histogram.decodeFromCompressedByteBuffer(
              ByteBuffer.wrap(Base64.getDecoder().decode(encoded)), 0);
      histogram.setAutoResize(true);
      return histogram;
    } catch (DataFormatException | RuntimeException e) {
      throw new IllegalArgumentException("not an encoded histogram", e);
    }
  }

  /** The figures in milliseconds, or null where nothing was recorded. */
  public static @Nullable Latency latency(Histogram histogram) {
    return histogram.getTotalCount() == 0
        ? null
        : latency(histogram.getMean() / NANOS_PER_MS, histogram::getValueAtPercentile);
  }

  /** The same from a mean, and the nanoseconds at each percentile. */
  static Latency latency(double meanMs, DoubleToLongFunction nanosAt) {
    DoubleUnaryOperator ms = percentile -> millis(nanosAt.applyAsLong(percentile));
    return new Latency(
        meanMs,
        ms.applyAsDouble(50),
        ms.applyAsDouble(90),
        ms.applyAsDouble(95),
        ms.applyAsDouble(99),
        ms.applyAsDouble(99.9),
        ms.applyAsDouble(100));
  }

  static double millis(long nanos) {
    return nanos / NANOS_PER_MS;
  }

  /** Whether ten of so many samples lie beyond a percentile. No other is shown or judged. */
  static boolean resolves(double samples, double percentile) {
    return samples * (100 - percentile) / 100 >= 10 - 1e-6;
  }
}

package cbench.results.metrics;

import cbench.results.Measurement.Latency;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Latency histograms, which hold nanoseconds to three significant digits. */
public final class Histograms {
  private static final double NANOS_PER_MS = 1e6;

  private Histograms() {}

  /** Returns HdrHistogram's compressed form in Base64, as in its interval logs. */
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

  /** Returns the figures in milliseconds, or null if nothing was recorded. */
  public static @Nullable Latency latency(Histogram histogram) {
    return latency(histogram, histogram.getMean() / NANOS_PER_MS);
  }

  /** Takes a mean that is already known, since that costs more than all the percentiles. */
  public static @Nullable Latency latency(Histogram histogram, double meanMs) {
    if (histogram.getTotalCount() == 0) {
      return null;
    }
    return new Latency(
        meanMs,
        percentileMs(histogram, 50),
        percentileMs(histogram, 90),
        percentileMs(histogram, 95),
        percentileMs(histogram, 99),
        percentileMs(histogram, 99.9),
        histogram.getMaxValue() / NANOS_PER_MS);
  }

  public static double percentileMs(Histogram histogram, double percentile) {
    return histogram.getValueAtPercentile(percentile) / NANOS_PER_MS;
  }

  /**
   * Returns how many samples leave ten beyond a percentile. With fewer it is neither shown nor
   * judged.
   */
  public static long samplesNeeded(double percentile) {
    return Math.round(1000 / (100 - percentile));
  }

  public static boolean resolves(double samples, double percentile) {
    return samples * (100 - percentile) / 100 >= 10 - 1e-6;
  }
}

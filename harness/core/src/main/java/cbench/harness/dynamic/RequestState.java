package cbench.harness.dynamic;

import static java.util.Objects.requireNonNull;

import cbench.harness.data.Bytes;
import cbench.harness.data.DataTable;
import cbench.scenarios.Template;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The values of one request, or of one pass through a flow. Only one thread at a time may use it.
 */
public final class RequestState {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  private final long key;
  private final int stride;
  private final @Nullable DataTable[] tables;
  private final int[] rows;
  private long number;
  private int part;
  private long partDueAt;
  private long earlierBytes;
  private Map<String, String> captured = Map.of();
  private @Nullable CookieJar cookies;

  /** The number of each later part lies {@code stride} above that of the one before. */
  RequestState(
      long key, long number, int stride, @Nullable DataTable[] tables, int[] rows, long dueAt) {
    this.key = key;
    this.number = number;
    this.stride = stride;
    this.tables = tables;
    this.rows = rows;
    this.partDueAt = dueAt;
  }

  /** Returns the index of the flow's current part, which is 0 outside a flow. */
  public int part() {
    return part;
  }

  public long partDueAt() {
    return partDueAt;
  }

  /** Returns the size of the responses to the parts before this one. */
  public long earlierBytes() {
    return earlierBytes;
  }

  /** Moves on to the next part, which is due as soon as this one has been answered. */
  public void advance(long now, long bodyBytes) {
    part++;
    number += stride;
    partDueAt = now;
    earlierBytes += bodyBytes;
  }

  public Map<String, String> captured() {
    return captured;
  }

  /** Returns the flow's cookies for a request to {@code path}, as a Cookie header's value. */
  public String cookiesFor(Text path) {
    return cookies == null ? "" : cookies.header(path.string(this));
  }

  CookieJar cookies() {
    cookies = cookies == null ? new CookieJar() : cookies;
    return cookies;
  }

  void capture(String name, String value) {
    captured = captured.isEmpty() ? new HashMap<>() : captured;
    captured.put(name, value);
  }

  long number() {
    return number;
  }

  /** Returns a UUID that looks like a random one, of version 4. */
  UUID uuid() {
    return new UUID((bits(0) & ~0xf000L) | 0x4000L, (bits(1) >>> 2) | Long.MIN_VALUE);
  }

  long random(Template.Random range) {
    return range.low()
        + Math.unsignedMultiplyHigh(bits(2L + range.index()), range.high() - range.low() + 1);
  }

  long row(int file, int count) {
    return Math.unsignedMultiplyHigh(bits(-1L - file), count);
  }

  void write(Template.Column column, Bytes out) {
    requireNonNull(tables[column.file()]).write(rows[column.file()], column.column(), out);
  }

  /** Returns random bits for one purpose. For a given purpose, no two numbers get the same. */
  private long bits(long purpose) {
    return new SplittableRandom(
            new SplittableRandom(key + number * GOLDEN_GAMMA).nextLong() + purpose)
        .nextLong();
  }
}

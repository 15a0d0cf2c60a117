package cbench.scenarios;

import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * How clients try again after a timeout or a 5xx.
 *
 * @param max the most attempts after the first
 * @param backoffNanos the mean pause before the first retry, which doubles for each further one
 * @param budget the most retries as a share of first attempts, or null for no such cap
 */
public record Retries(int max, long backoffNanos, @Nullable Double budget) {
  /** Draws the pause before the retry with this number, from 1, from half to 1.5 times its mean. */
  public long pauseNanos(int retry, RandomGenerator random) {
    return Math.round(Math.scalb((double) backoffNanos, retry - 1) * (0.5 + random.nextDouble()));
  }
}

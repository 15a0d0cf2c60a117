package cbench.harness.doctor;

import org.jspecify.annotations.Nullable;

/**
 * The result of one of the doctor's checks.
 *
 * @param remedy what it costs and what to do about it; null if all is well
 */
public record Finding(String topic, String value, @Nullable String remedy) {

  static Finding of(String subject, String value, boolean problem, String remedy) {
    return new Finding(subject, value, problem ? remedy : null);
  }
}

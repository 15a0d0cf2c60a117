package cbench.scenarios;

/** The most that a scenario may ask for. */
final class Limits {
  static final int FILE_BYTES = 1_000_000;
  static final int NESTING = 32;
  static final int TEXT_LENGTH = 10_000;
  static final int NAME_LENGTH = 100;

  /** A statement, a command's word or a variable's value. */
  static final int LONG_TEXT = 100_000;

  static final int BODY = FILE_BYTES;
  static final int HEADERS = 100;
  static final int WORDS = 1_000;
  static final int BACKENDS = 20;
  static final int STATEMENTS = 1_000;
  static final int PHASES = 100;

  /** Values in a file, with aliases expanded. */
  static final int VALUES = 100_000;

  /** Values in all variants together. */
  static final int VARIED_VALUES = 1_000_000;

  static final int VARIABLES = 100;
  static final int VARIANTS = 200;
  static final int CONTENDERS = 200;
  static final int REQUEST_KINDS = 100;
  static final int LOAD_POINTS = 100;
  static final int ROUNDS = 1_000;
  static final int MEASUREMENTS = 100_000;
  static final int EXPECTATIONS = 200;

  /** With this many, a request's URL stays under 16 kB. */
  static final int STEPS = 500;

  static final int STEP_NESTING = 8;
  static final long STEP_NANOS = 3_600_000_000_000L;
  static final long STEP_BYTES = 1L << 30;
  static final long WINDOW_NANOS = 24 * STEP_NANOS;

  static final int CORES = 4_096;
  static final int CONNECTIONS = 100_000;
  static final int RATE = 10_000_000;
  static final int PERCENT = 10_000;

  private Limits() {}

  static void check(Place place, long count, int limit, String what) {
    if (count > limit) {
      throw place.error("more than the limit of " + limit + " " + what);
    }
  }
}

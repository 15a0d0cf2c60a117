package cbench.scenarios.yaml;

/** The limits on what a scenario may ask for. */
public final class Limits {
  static final int FILE_BYTES = 1_000_000;
  public static final int NESTING = 32;
  static final int TEXT_LENGTH = 10_000;
  public static final int NAME_LENGTH = 100;

  /** This limits the characters of a statement, a command's word or a variable's value. */
  public static final int LONG_TEXT = 100_000;

  public static final int BODY = FILE_BYTES;
  public static final int HEADERS = 100;
  public static final int SERVICES = 20;
  public static final int DATA_FILES = 20;

  /** This limits the parts of all flows together, and those of {@code prepare}. */
  public static final int FLOW_PARTS = 200;

  /** This limits a request's captures, and its checks of each kind. */
  public static final int CHECKS = 100;

  /** This limits the values that are filled into one text. */
  public static final int PLACEHOLDERS = 1_000;

  public static final int WORDS = 1_000;
  public static final int BACKENDS = 20;
  public static final int STATEMENTS = 1_000;
  public static final int PHASES = 100;

  /** This limits the values in a file, with aliases expanded. */
  static final int VALUES = 100_000;

  /** This limits the values in all variants together. */
  public static final int VARIED_VALUES = 1_000_000;

  public static final int VARIABLES = 100;
  public static final int VARIANTS = 200;
  public static final int CONTENDERS = 200;
  public static final int REQUEST_KINDS = 100;
  public static final int LOAD_POINTS = 100;
  public static final int ROUNDS = 1_000;
  public static final int MEASUREMENTS = 100_000;
  public static final int CLAIMS = 200;

  /** With this many steps, a request's URL stays under 16 kB. */
  public static final int STEPS = 500;

  public static final int SAMPLES = 10_000;
  public static final int RETRIES = 10;
  public static final int STEP_NESTING = 8;
  public static final long STEP_NANOS = 3_600_000_000_000L;
  public static final long STEP_BYTES = 1L << 30;
  public static final long MIN_WINDOW_NANOS = 1_000_000;
  public static final long WINDOW_NANOS = 24 * STEP_NANOS;

  public static final int CORES = 4_096;
  public static final int INSTANCES = 1_000;
  public static final int CONNECTIONS = 100_000;
  public static final int POOL = 10_000;
  public static final int RATE = 10_000_000;
  public static final int PERCENT = 10_000;

  private Limits() {}

  public static void check(Location location, long count, int limit, String what) {
    if (count > limit) {
      throw location.error("more than the limit of " + limit + " " + what);
    }
  }
}

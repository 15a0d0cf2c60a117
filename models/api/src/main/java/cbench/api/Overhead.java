package cbench.api;

/**
 * The CPU time that a model spends beside a request's steps, on sockets, parsing and handing over.
 * Only {@code cbench predict} reads it. {@code ci/benchmark overheads} measures these figures.
 *
 * @param requestMicros for each request, on a busy core
 * @param callMicros for each call to a backend, on a busy core
 * @param wakeMicros what either costs more if it finds the core idle
 */
public record Overhead(double requestMicros, double callMicros, double wakeMicros) {
  /** This is the overhead of a pool of threads on the shared runtime. */
  public static final Overhead TYPICAL = new Overhead(20, 11, 5);
}

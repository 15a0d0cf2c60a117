package cbench.api;

/** Runs a request's steps on the calling thread, blocking it for every wait. Thread-safe. */
public interface Interpreter {

  /** Returns the final state, or a 502 if the backend, a query or a {@link Call} failed. */
  Reply run(Request request);
}

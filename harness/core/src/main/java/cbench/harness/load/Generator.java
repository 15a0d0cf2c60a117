package cbench.harness.load;

/** The role that sends load. It has three calls, so that a probe can watch the load alone. */
public interface Generator {

  /** Opens the connections; refuses if the server won't take them. */
  void prepare(LoadSpec spec);

  /** Sends the load, and returns as soon as the last request has ended. */
  void go();

  /** Closes the connections, and tells what happened. */
  Tally collect();
}

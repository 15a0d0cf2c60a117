package cbench.harness.load;

/** The role that sends load. Its three calls let a probe bracket the load and nothing else. */
public interface Generator {

  /** Opens the connections; refuses if the server won't take them. */
  void prepare(LoadSpec spec);

  /** Sends the load, and returns as soon as the last request has ended. */
  void go();

  /** Closes the connections, and tells what happened. */
  Tally collect();
}

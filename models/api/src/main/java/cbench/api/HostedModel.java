package cbench.api;

/**
 * A model that runs on the shared runtime. It decides which thread or process runs what, and when;
 * the {@link Host} does the sockets, the parsing and the steps.
 */
public interface HostedModel extends Model {

  /**
   * Serves until the process ends. Called once, on the main thread. An exception that escapes this
   * or any other thread ends the server.
   */
  void serve(Host host) throws Exception;
}

package cbench.api;

/** A request that awaits its reply. */
public interface Exchange {

  Request request();

  /** Call once, from any thread. Never blocks, and does nothing if the client has left. */
  void reply(Reply reply);
}

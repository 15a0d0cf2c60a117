package cbench.api;

/** A request that awaits its reply. */
public interface Exchange {

  Request request();

  /**
   * Sends the reply, unless the client has left. Call it once, from any thread; it never blocks.
   */
  void reply(Reply reply);
}

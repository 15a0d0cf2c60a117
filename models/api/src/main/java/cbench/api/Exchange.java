package cbench.api;

/** A request that awaits its reply. */
public interface Exchange {

  Request request();

  /** Sends the reply, if the client is still there. Call it once, on any thread. Never blocks. */
  void reply(Reply reply);
}

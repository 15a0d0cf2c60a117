package cbench.contract;

import cbench.api.Call;
import cbench.runtime.LineSocket;
import cbench.runtime.Startup;
import java.io.IOException;

/** Blocks until the test's backend releases it. */
public final class BlockingCall implements Call {
  @Override
  public Object run(int seed) throws IOException {
    try (LineSocket backend = LineSocket.connect(Startup.backend())) {
      backend.write("1 " + StubBackend.HELD);
      return backend.read();
    }
  }
}

package cbench.models.external;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Need;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import java.util.List;

/** Describes the server in {@code models/external/asyncio}. */
public final class Asyncio implements Model {
  private static final Need PYTHON =
      new Need(
          "PYTHON_PROGRAM",
          List.of("python3"),
          "apt install python3, dnf install python3, or brew install python");

  @Override
  public Description describe() {
    return new Description(
        "asyncio",
        "Coroutines on one event loop of the installed Python's asyncio.",
        List.of(),
        ExternalServer.unsupported("Python", ExternalServer.CONCURRENT));
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(Resource.neverWaiting("event loops", 1));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(28, 24, 8);
  }

  @Override
  public Launch launch(Options options) {
    // With -I it ignores the user's packages and the variables that would change its flags.
    return ExternalServer.launch(
        "asyncio", List.of("server.py"), List.of("${PYTHON_PROGRAM}", "-I", "server.py"), PYTHON);
  }
}

package cbench.models.external;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Need;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Resource;
import java.util.List;

/** Describes the server in {@code models/external/php-fibers}. */
public final class PhpFibers implements Model {
  private static final Need PHP =
      new Need(
          "PHP_PROGRAM",
          List.of("php"),
          "apt install php-cli, dnf install php-cli, or brew install php");

  @Override
  public Description describe() {
    return new Description(
        "php-fibers",
        "A fiber for each connection runs on one stream_select loop of the installed PHP.",
        List.of(),
        ExternalServer.unsupported("PHP", ExternalServer.CONCURRENT));
  }

  @Override
  public List<Resource> resources(Options options) {
    return List.of(Resource.neverWaiting("event loops", 1));
  }

  @Override
  public Overhead overhead(Options options) {
    return new Overhead(12, 12, 2);
  }

  @Override
  public Launch launch(Options options) {
    var command =
        List.of(
            "${PHP_PROGRAM}",
            "-n",
            "-d",
            "memory_limit=-1",
            "-d",
            "default_socket_timeout=-1",
            "server.php");
    return ExternalServer.launch("php-fibers", List.of("server.php"), command, PHP)
        .withLimit("connections", "about 1000, to clients and the backend together");
  }
}

package cbench.models.external;

import cbench.api.Description;
import cbench.api.Launch;
import cbench.api.Model;
import cbench.api.Need;
import cbench.api.Options;
import cbench.api.Overhead;
import cbench.api.Queueing;
import cbench.api.Resource;
import cbench.models.options.WorkerOptions;
import java.util.List;

/** Describes the server in {@code models/external/php-fpm}. */
public final class PhpFpm implements Model {
  private static final Need NGINX =
      new Need(
          "NGINX_PROGRAM",
          List.of("nginx"),
          "apt install nginx, dnf install nginx, or brew install nginx");
  private static final Need FPM =
      new Need(
          "FPM_PROGRAM",
          List.of("php-fpm", "php-fpm[0-9]*"),
          "apt install php-fpm, dnf install php-fpm php-opcache, or brew install php");

  @Override
  public Description describe() {
    return new Description(
        "php-fpm",
        "The installed nginx hands each request to a forked PHP-FPM worker over a Unix socket.",
        List.of(
            WorkerOptions.OPTION, WorkerOptions.maxRequestsOption("is a fork() for each request")),
        ExternalServer.unsupported("PHP", ExternalServer.SEQUENTIAL));
  }

  @Override
  public List<Resource> resources(Options options) {
    return WorkerOptions.resources(options, Queueing.FIFO);
  }

  @Override
  public Overhead overhead(Options options) {
    return WorkerOptions.unlessReplaced(options, new Overhead(120, 32, 0));
  }

  @Override
  public Launch launch(Options options) {
    var files = List.of("start.sh", "nginx.conf", "php-fpm.conf", "php.ini", "work.php");
    int workers = WorkerOptions.count(options);
    int maxRequests = WorkerOptions.maxRequests(options);
    var command = List.of("sh", "start.sh", "" + workers, "" + maxRequests, "" + options.cores());
    return ExternalServer.launch("php-fpm", files, command, NGINX, FPM)
        .withLimit("connections", "20000 for each core, of which a request in progress takes two")
        .withLimit("requests per connection", "2000000000")
        .withLimit("idle timeout", "7 days")
        .withLimit("requests waiting for a worker", "the listen backlog; any more get 502");
  }
}

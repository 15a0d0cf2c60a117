package cbench.benchmark;

import static java.util.stream.Collectors.joining;

import cbench.harness.CannotMeasure;
import cbench.harness.Installation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** cbench and those of its peers that can be run here, taking turns. */
final class Field implements AutoCloseable {
  private final List<Client> clients = new ArrayList<>();
  private final List<String> absent = new ArrayList<>();
  private final Map<String, List<Double>> figures = new LinkedHashMap<>();

  /** One figure of one tool. */
  interface Turn {
    double take(Client client) throws IOException;
  }

  /** {@code wrk} is the name of that peer's program. */
  Field(Site site, String wrk) throws IOException {
    clients.add(Command.ours(site));
    if (Installation.program(wrk).isPresent()) {
      clients.add(Command.wrk(site, wrk));
    } else {
      miss(wrk + " is not on the PATH");
    }
    try {
      clients.add(new Gatling(site));
    } catch (CannotMeasure e) {
      miss("Gatling did not run: " + e.getMessage());
    }
  }

  /** Each round starts with another tool. */
  void play(int rounds, Turn turn) throws IOException {
    for (int round = 0; round < rounds; round++) {
      for (int i = 0; i < clients.size(); i++) {
        Client client = clients.get((round + i) % clients.size());
        double figure = turn.take(client);
        System.err.println("  " + client.name() + ": " + Row.number(figure));
        figures.computeIfAbsent(client.name(), _ -> new ArrayList<>()).add(figure);
      }
    }
  }

  /** Not a number for a tool that is absent. */
  double mean(String name) {
    return figures.getOrDefault(name, List.of()).stream()
        .mapToDouble(figure -> figure)
        .average()
        .orElse(Double.NaN);
  }

  String peers(String unit) {
    return Stream.concat(
            clients.stream()
                .skip(1)
                .map(peer -> peer.name() + " " + Row.number(mean(peer.name())) + unit),
            absent.stream())
        .collect(joining("; "));
  }

  @Override
  public void close() {
    clients.forEach(Client::close);
  }

  private void miss(String why) {
    System.err.println("  " + why);
    absent.add(why);
  }
}

package cbench.harness.source;

import cbench.harness.BadUsage;
import cbench.harness.Installation;
import cbench.harness.plan.CodeOrigin;
import cbench.harness.plan.Plan;
import cbench.harness.plan.PlannedContender;
import cbench.results.Gate;
import cbench.scenarios.Contender;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The baseline of {@code --against}: the plan's contenders as they were at some commit. */
public final class Revision implements AutoCloseable {
  private final Git repository;
  private final String ref;
  private final String commit;
  private final Worktree worktree;
  private final Map<PlannedContender, PlannedContender> baselines = new LinkedHashMap<>();
  private final Plan plan;

  /** Throws {@link BadUsage} where the two sides could only be one build. */
  public Revision(Plan current, String ref) throws IOException {
    this.ref = ref;
    Path folder = current.scenario().folder();
    repository =
        Git.around(
            folder != null
                ? folder
                : Installation.checkout()
                    .orElseThrow(
                        () -> new BadUsage("--against needs a scenario file in a git repository")));
    commit = repository.commit(ref);
    for (PlannedContender planned : current.contenders()) {
      refuseIfFixed(planned);
    }
    worktree = new Worktree(repository, commit);
    String suffix = "@" + (commit.startsWith(ref) ? commit.substring(0, 7) : ref);
    for (PlannedContender planned : current.contenders()) {
      CodeOrigin here = planned.origin();
      CodeOrigin there =
          planned.contender() instanceof Contender.OfModel
              ? new CodeOrigin(here.folder(), worktree.root(), here.plugins())
              : new CodeOrigin(matching(here.folder()), null, here.plugins());
      baselines.put(
          planned,
          planned
              .withOrigin(there)
              .withContender(planned.contender().renamed(planned.contender().name() + suffix)));
    }
    plan =
        current.withContenders(
            Stream.concat(baselines.values().stream(), current.contenders().stream()).toList());
  }

  /** Returns the plan with both sides. */
  public Plan plan() {
    return plan;
  }

  public List<Gate.Match> matches() {
    return baselines.entrySet().stream()
        .map(
            pair ->
                new Gate.Match(
                    pair.getValue().contender().name(), pair.getKey().contender().name()))
        .distinct()
        .toList();
  }

  /** Returns what a reader must know about the built sides, and refuses if they run one file. */
  public List<String> notes() throws IOException {
    var notes = new LinkedHashSet<String>();
    notes.add("The baseline is commit " + commit.substring(0, 12) + ".");
    for (Map.Entry<PlannedContender, PlannedContender> pair : baselines.entrySet()) {
      String name = pair.getKey().contender().name();
      List<Path> files = Artifacts.of(pair.getValue());
      List<Path> own = files.stream().filter(file -> file.startsWith(worktree.root())).toList();
      Optional<Path> shared =
          files.stream()
              .filter(
                  file ->
                      !own.contains(file)
                          && (file.startsWith(repository.folder()) || !Files.isExecutable(file)))
              .findFirst();
      if (own.isEmpty() && shared.isPresent()) {
        throw new BadUsage(
            "both sides of %s would run %s; name it by a path relative to the scenario's folder, so that each runs its own"
                .formatted(name, shared.get()));
      }
      if (pair.getValue().contender() instanceof Contender.Command command) {
        Optional<String> cause =
            SharedImports.find(
                command, pair.getValue().origin().folder(), repository.folder(), worktree.root());
        if (cause.isPresent()) {
          throw new BadUsage(
              "both sides of " + name + " would import the same code: " + cause.get());
        }
      }
      if (shared.isPresent()) {
        notes.add("Both sides of " + name + " use the same copy of a file that its command names.");
      }
      if (repository.equalsCommit(commit, ".")) {
        notes.add(
            "SAME CODE: no tracked file differs from "
                + ref
                + ", so this compares a build with itself.");
      } else if (own.isEmpty()) {
        notes.add(
            "The command of "
                + name
                + " names no file of the repository, so only its folder tells the two sides apart.");
      } else if (own.stream().allMatch(Revision::holdsItsCode) && alike(own)) {
        notes.add("SAME BUILD: " + name + " is started from the same jars on both sides.");
      }
    }
    return List.copyOf(notes);
  }

  @Override
  public void close() throws IOException {
    worktree.close();
  }

  /**
   * A script imports other files, so that only a jar, or a folder of jars, shows that nothing has
   * changed.
   */
  private static boolean holdsItsCode(Path file) {
    return file.toString().matches(".*(\\.[jw]ar|/target/lib)");
  }

  private boolean alike(List<Path> theirs) throws IOException {
    for (Path file : theirs) {
      Path ours = repository.folder().resolve(worktree.root().relativize(file));
      if (!Files.exists(ours) || Artifacts.digest(ours) != Artifacts.digest(file)) {
        return false;
      }
    }
    return true;
  }

  private Path matching(Path folder) throws IOException {
    Path inside = repository.folder().relativize(folder.toRealPath());
    Path matching = worktree.root().resolve(inside);
    // The scenario may be new, in a folder of its own, with commands that reach up from there.
    return Files.createDirectories(matching);
  }

  private void refuseIfFixed(PlannedContender planned) throws IOException {
    String name = planned.contender().name();
    if (planned.isUrl()) {
      throw new BadUsage(
          "%s is a url, which is the same server at any revision; give it a 'command', or compare two with --baseline and --candidate"
              .formatted(name));
    }
    if (planned.contender() instanceof Contender.Command) {
      return;
    }
    Optional<Path> checkout = Installation.checkout();
    if (checkout.isEmpty()
        || !Files.isSameFile(checkout.get(), repository.folder())
        || !planned.origin().plugins().isEmpty()
        || !planned.setup().isJvmModel()) {
      throw new BadUsage(
          "%s would be the same code on both sides: --against builds only a 'command', or the JVM models of a scenario in cbench's own repository, without plug-ins"
              .formatted(name));
    }
  }
}

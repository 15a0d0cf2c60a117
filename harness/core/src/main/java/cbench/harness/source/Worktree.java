package cbench.harness.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Another revision of a repository, in a temporary folder that is removed even after a kill. */
final class Worktree implements AutoCloseable {
  /** Waits for its stdin to close, then removes each worktree that it was told of, last first. */
  private static final String CLEANER =
      """
      trap '' INT HUP TERM
      remove() {
        IFS= read -r repository && IFS= read -r tree || return 0
        (remove)
        git -C "$repository" worktree remove --force --force "$tree"
      }
      remove
      rm -rf "$1"
      """;

  private final Process cleaner;
  private final Path root;

  Worktree(Git repository, String commit) throws IOException {
    Path temporary = Files.createTempDirectory("cbench-against-").toRealPath();
    root = temporary.resolve(String.valueOf(repository.folder().getFileName()));
    cleaner =
        repository
            .builder(List.of("sh", "-c", CLEANER, "sh", temporary.toString()))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    add(repository, commit, root);
  }

  Path root() {
    return root;
  }

  /** Submodules come from the user's own copies, so that no host is contacted. */
  private void add(Git repository, String commit, Path tree) throws IOException {
    cleaner.getOutputStream().write((repository.folder() + "\n" + tree + "\n").getBytes(UTF_8));
    cleaner.getOutputStream().flush();
    repository.require("worktree", "add", "--quiet", "--detach", tree.toString(), commit);
    for (Map.Entry<String, String> submodule : repository.submodules(commit).entrySet()) {
      Path own = repository.folder().resolve(submodule.getKey());
      if (Files.exists(own.resolve(".git"))) {
        add(new Git(own), submodule.getValue(), tree.resolve(submodule.getKey()));
      }
    }
  }

  @Override
  public void close() throws IOException {
    cleaner.getOutputStream().close();
    cleaner.onExit().join();
  }
}

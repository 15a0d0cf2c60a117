package cbench.harness.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import cbench.harness.Installation;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Runs git in a repository's working tree. */
record Git(Path folder) {
  /** How a command ended, and what it printed. */
  record Reply(boolean ok, String text) {}

  /** Finds the working tree that holds {@code inside}. */
  static Git around(Path inside) throws IOException {
    if (Installation.program("git").isEmpty()) {
      throw new BadUsage("--against needs git, which is not on the PATH");
    }
    return new Git(Path.of(new Git(inside).require("rev-parse", "--show-toplevel")).toRealPath());
  }

  /** Returns the commit that {@code ref} names. */
  String commit(String ref) throws IOException {
    Reply found = ask("rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}");
    if (found.ok) {
      return found.text.lines().toList().getLast();
    }
    if (ask("rev-parse", "--verify", "--quiet", "--end-of-options", "origin/" + ref + "^{commit}")
        .ok) {
      throw new BadUsage(
          "this clone has no branch '%s' of its own; use --against origin/%1$s".formatted(ref));
    }
    throw new BadUsage(
        require("rev-parse", "--is-shallow-repository").equals("true")
            ? "this clone is shallow, and lacks '%s'. Fetch it with 'git fetch --depth=1 origin REF' and use --against FETCH_HEAD, or clone in full (fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)"
                .formatted(ref)
            : "the repository at %s has no commit '%s'".formatted(folder, ref));
  }

  /** Whether the files under {@code path} are those of the commit, ignored ones aside. */
  boolean equalsCommit(String commit, String path) throws IOException {
    return ask("diff", "--quiet", commit, "--", path).ok;
  }

  /** Returns the folder of each submodule of the commit, with that submodule's own commit. */
  Map<String, String> submodules(String commit) throws IOException {
    var submodules = new LinkedHashMap<String, String>();
    Pattern.compile("(?:^|\0)160000 commit (\\w+)\t([^\0]+)")
        .matcher(require("ls-tree", "-rz", commit))
        .results()
        .forEach(link -> submodules.put(link.group(2), link.group(1)));
    return submodules;
  }

  String require(String... arguments) throws IOException {
    Reply reply = ask(arguments);
    if (!reply.ok) {
      throw new BadUsage(
          "--against: git %s failed in %s: %s".formatted(arguments[0], folder, reply.text));
    }
    return reply.text;
  }

  Reply ask(String... arguments) throws IOException {
    Process git =
        builder(
                Stream.concat(
                        Stream.of("git", "-c", "core.hooksPath=/dev/null"), Stream.of(arguments))
                    .toList())
            .redirectErrorStream(true)
            .start();
    String text = new String(git.getInputStream().readAllBytes(), UTF_8).strip();
    return new Reply(git.onExit().join().exitValue() == 0, text);
  }

  /** Prepares git without the variables that point a hook at the user's own index and tree. */
  ProcessBuilder builder(List<String> command) {
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeAll(Set.of("GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"));
    return builder;
  }
}

package cbench.runtime;

import cbench.api.Reply;
import cbench.api.Step;
import cbench.api.Xorshift;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Every leaf step in its plain, blocking form. Interpreters decide where to run it. */
final class Leaves {
  private static final Queue<byte[]> LEAKED = new ConcurrentLinkedQueue<>();

  private final BlockingBackend backend = new BlockingBackend(Startup.backend());

  /**
   * The state after the step.
   *
   * @throws IOException if the backend failed
   */
  int run(Step.Leaf leaf, int state, Scope scope) throws IOException {
    long amount = leaf.amount();
    switch (leaf.kind()) {
      case CPU -> {
        return Xorshift.run(state, amount);
      }
      case WAIT, BLOCK -> {
        return backend.call(state, amount);
      }
      case PIN -> NativeSleep.sleep(amount);
      case ALLOC -> scope.hold(new byte[Math.toIntExact(amount)]);
      case LEAK -> LEAKED.add(new byte[Math.toIntExact(amount)]);
      case FILE -> ScratchFile.writeAndRead(amount);
      default -> throw new IllegalArgumentException(leaf.kind() + " is not a leaf");
    }
    return Xorshift.next(state);
  }

  /** The reply to a request that {@code failure} ended. Only the backend may fail a request. */
  static Reply failed(Throwable failure) {
    Throwable cause = failure;
    while (cause instanceof CompletionException && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (!(cause instanceof IOException) || Lifetime.limit(cause.toString()) != null) {
      Lifetime.fail(cause);
    }
    return Reply.badGateway("the backend failed: " + cause.getMessage());
  }
}

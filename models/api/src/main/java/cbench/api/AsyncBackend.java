package cbench.api;

import java.util.concurrent.CompletableFuture;

/** A non-blocking driver for the backend. Any thread may call it. */
public interface AsyncBackend {

  /** Completes with the backend's answer after its wait, or fails with an {@code IOException}. */
  CompletableFuture<Integer> call(int state, Step.Leaf wait);
}

package cbench.harness.dynamic;

import org.jspecify.annotations.Nullable;

/** Looks for what a request's checks and captures want in one response's body. */
public interface BodySearch {
  /** {@code index} says which of the request's {@code contains} checks asks. */
  boolean contains(int index, byte[] text);

  /** Returns null if the path leads nowhere, or the body is not JSON. */
  @Nullable JsonValue json(JsonSelector path);
}

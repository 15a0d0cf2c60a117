package cbench.harness.dynamic;

import java.util.List;

/** A whole response, as far as it has been kept. */
public interface Response {
  int status();

  /** Returns the size of the body as it was sent. */
  long bodyBytes();

  /** Returns the values of the headers with this name, in any case. */
  List<String> headers(String name);

  /** Returns an array whose first {@link #keptLength} bytes are the start of the body. */
  byte[] kept();

  int keptLength();
}

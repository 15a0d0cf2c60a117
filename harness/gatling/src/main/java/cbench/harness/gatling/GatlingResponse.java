package cbench.harness.gatling;

import cbench.harness.dynamic.Response;
import java.util.List;

/** A response that Gatling has received. */
record GatlingResponse(io.gatling.http.response.Response received) implements Response {
  @Override
  public int status() {
    return received.status().code();
  }

  @Override
  public long bodyBytes() {
    return received.body().length();
  }

  @Override
  public List<String> headers(String name) {
    return received.headers().getAll(name);
  }

  @Override
  public byte[] kept() {
    return received.body().bytes();
  }

  @Override
  public int keptLength() {
    return received.body().length();
  }
}

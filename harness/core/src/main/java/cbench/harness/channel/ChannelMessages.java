package cbench.harness.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The lines of JSON that the two ends of a channel send each other. */
final class ChannelMessages {
  static final JsonMapper JSON = JsonMapper.builder().build();

  /** The line with which the far end answers a {@link Heartbeat}. */
  static final String ALIVE = "\"alive\"";

  private ChannelMessages() {}

  /** Asks the far end to invoke {@code method} of the interface named {@code role}. */
  record Call(String role, String method, JsonNode arguments) {}

  /** Holds what the method returned, or in {@code error} why it refused. */
  record Reply(JsonNode value, @Nullable String error) {}

  /** Writes a message in one call, so that no relay can split or mix it. */
  static void send(OutputStream out, Object message) throws IOException {
    byte[] line = (JSON.writeValueAsString(message) + "\n").getBytes(UTF_8);
    synchronized (out) {
      out.write(line);
      out.flush();
    }
  }
}

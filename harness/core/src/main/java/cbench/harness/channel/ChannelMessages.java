package cbench.harness.channel;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The messages of a channel. */
final class ChannelMessages {
  static final JsonMapper JSON = JsonMapper.builder().build();

  /** The far end's answer to a {@link Heartbeat}, as it stands in a line. */
  static final String ALIVE = "\"alive\"";

  private ChannelMessages() {}

  /** Invokes {@code method} of the interface named {@code role}. */
  record Call(String role, String method, JsonNode arguments) {}

  /** What the method returned, or why it could not. */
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

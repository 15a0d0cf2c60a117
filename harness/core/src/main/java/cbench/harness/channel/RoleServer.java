package cbench.harness.channel;

import static cbench.harness.channel.ChannelMessages.JSON;
import static java.nio.charset.StandardCharsets.UTF_8;

import cbench.harness.BadUsage;
import cbench.harness.CannotMeasure;
import cbench.harness.channel.ChannelMessages.Call;
import cbench.harness.channel.ChannelMessages.Reply;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** The far end of a channel, which carries out the calls of a {@link RoleProcess}. */
public final class RoleServer {
  private RoleServer() {}

  /**
   * Answers calls, one at a time, on the objects that implement each role's interface. Exits the
   * process as soon as stdin closes or its {@link Heartbeat} stops, even in the middle of a call.
   */
  public static void serve(Map<Class<?>, Object> roles) throws IOException {
    var out = new FileOutputStream(FileDescriptor.out);
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler(
        (_, error) -> {
          error.printStackTrace();
          System.exit(1);
        });
    Executor worker = Executors.newSingleThreadExecutor();
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    Heartbeat heartbeat = null;
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (!line.startsWith("{")) {
        heartbeat =
            heartbeat != null ? heartbeat : Heartbeat.exitingOnSilence(Integer.parseInt(line));
        heartbeat.heard();
        ChannelMessages.send(out, JSON.readTree(ChannelMessages.ALIVE));
        continue;
      }
      Call call = JSON.readValue(line, Call.class);
      worker.execute(
          () -> {
            try {
              ChannelMessages.send(out, answer(roles, call));
            } catch (IOException | ReflectiveOperationException e) {
              throw new IllegalStateException(e);
            }
          });
    }
    System.exit(0);
  }

  private static Reply answer(Map<Class<?>, Object> roles, Call call)
      throws ReflectiveOperationException {
    Class<?> role = Class.forName(call.role());
    Method method =
        Stream.of(role.getMethods())
            .filter(m -> m.getName().equals(call.method()))
            .findFirst()
            .orElseThrow();
    var arguments = new Object[method.getParameterCount()];
    for (int i = 0; i < arguments.length; i++) {
      var type = JSON.constructType(method.getGenericParameterTypes()[i]);
      arguments[i] = JSON.treeToValue(call.arguments().get(i), type);
    }
    try {
      return new Reply(JSON.valueToTree(method.invoke(roles.get(role), arguments)), null);
    } catch (InvocationTargetException e) {
      Throwable cause = e.getCause() instanceof CompletionException c ? c.getCause() : e.getCause();
      if (cause instanceof CannotMeasure || cause instanceof BadUsage) {
        return new Reply(JSON.nullNode(), cause.getMessage());
      }
      throw e;
    }
  }
}

package cbench.harness.channel;

import cbench.harness.CannotMeasure;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The near end of a channel: a child process that hosts one or more roles, or relays to one. */
public final class RoleProcess implements AutoCloseable {
  private final Link link;

  /** A call that the role understood and could not carry out. The role itself is still well. */
  public static final class Refusal extends CannotMeasure {
    Refusal(String message) {
      super(message);
    }
  }

  /** Starts {@code command}, whose main method calls {@link RoleServer#serve}. */
  public RoleProcess(String name, List<String> command, Path logs) throws IOException {
    link = LocalLink.open(name, command, logs);
  }

  /** Starts {@code relay}, which runs such a command on another host. */
  public RoleProcess(String name, List<String> relay) throws IOException {
    link = new RemoteLink(name, relay);
  }

  /** An object whose methods run in the child. They throw {@link Refusal} where it does. */
  public <T> T role(Class<T> role) {
    return role.cast(
        Proxy.newProxyInstance(
            role.getClassLoader(),
            new Class<?>[] {role},
            (_, method, arguments) -> call(method, arguments)));
  }

  private synchronized @Nullable Object call(Method method, Object @Nullable [] arguments) {
    String line;
    try {
      String role = method.getDeclaringClass().getName();
      ChannelMessages.send(
          link.process().getOutputStream(),
          new ChannelMessages.Call(
              role, method.getName(), ChannelMessages.JSON.valueToTree(arguments)));
      line = link.reply();
    } catch (IOException | InterruptedException _) {
      line = null;
    }
    if (line == null) {
      throw new CannotMeasure(link.loss());
    }
    ChannelMessages.Reply reply = ChannelMessages.JSON.readValue(line, ChannelMessages.Reply.class);
    if (reply.error() != null) {
      throw new Refusal(reply.error());
    }
    return method.getReturnType() == void.class
        ? null
        : ChannelMessages.JSON.treeToValue(
            reply.value(), ChannelMessages.JSON.constructType(method.getGenericReturnType()));
  }

  /** Closes the child's stdin, and waits until it has ended what it started. */
  @Override
  public void close() {
    Process process = link.process();
    try {
      process.getOutputStream().close();
    } catch (IOException _) {
      // It has gone already.
    }
    process
        .onExit()
        .completeOnTimeout(process, link.cutOff() ? 3 : 20, TimeUnit.SECONDS)
        .join()
        .destroyForcibly();
  }
}

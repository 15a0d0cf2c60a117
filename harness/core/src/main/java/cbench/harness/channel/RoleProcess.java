package cbench.harness.channel;

import static cbench.harness.channel.ChannelMessages.JSON;

import cbench.harness.CannotMeasure;
import cbench.harness.channel.ChannelMessages.Call;
import cbench.harness.channel.ChannelMessages.Reply;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The near end of a channel: a child process that hosts roles, or relays to one that does. */
public final class RoleProcess implements AutoCloseable {
  private final Link link;

  /** Says that a role could not carry out a call. Its process can still take others. */
  public static final class Refusal extends CannotMeasure {
    Refusal(String message) {
      super(message);
    }
  }

  /** Starts {@code command}, whose main method calls {@link RoleServer#serve}. */
  public RoleProcess(String name, List<String> command, Path logs) throws IOException {
    link = new Link(name, command, logs.resolve(name + ".log"));
  }

  /** Starts {@code relay}, which runs such a command on another host. */
  public RoleProcess(String name, List<String> relay) throws IOException {
    link = new RemoteLink(name, relay);
  }

  /** Returns a proxy whose methods run in the child, and throw {@link Refusal} if it refuses. */
  public <T> T role(Class<T> role) {
    InvocationHandler calls = (_, method, arguments) -> call(method, arguments);
    return role.cast(Proxy.newProxyInstance(role.getClassLoader(), new Class<?>[] {role}, calls));
  }

  public ProcessHandle handle() {
    return link.process.toHandle();
  }

  private synchronized @Nullable Object call(Method method, Object @Nullable [] arguments) {
    String line;
    try {
      String role = method.getDeclaringClass().getName();
      var call = new Call(role, method.getName(), JSON.valueToTree(arguments));
      ChannelMessages.send(link.process.getOutputStream(), call);
      line = link.reply();
    } catch (IOException | InterruptedException _) {
      line = null;
    }
    if (line == null) {
      throw new CannotMeasure(link.whyLost());
    }
    Reply reply = JSON.readValue(line, Reply.class);
    if (reply.error() != null) {
      throw new Refusal(reply.error());
    }
    return method.getReturnType() == void.class
        ? null
        : JSON.treeToValue(reply.value(), JSON.constructType(method.getGenericReturnType()));
  }

  /** Closes the child's stdin, and waits until it has ended what it started. */
  @Override
  public void close() {
    Process process = link.process;
    try {
      process.getOutputStream().close();
    } catch (IOException _) {
      // It has gone already.
    }
    int seconds = link.cutOff() ? 3 : 20;
    process.onExit().completeOnTimeout(process, seconds, TimeUnit.SECONDS).join().destroyForcibly();
  }
}

package cbench.runtime;

import cbench.api.Call;
import cbench.api.Xorshift;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The {@code call} step: the classes named in {@code CBENCH_CALL_0}, {@code CBENCH_CALL_1}... */
final class Calls {
  private static final String PREFIX = "CBENCH_CALL_";

  private final List<Call> instances = new ArrayList<>();

  /** Takes each result, so that the compiler cannot drop the work behind it. */
  private final AtomicReference<@Nullable Object> sink = new AtomicReference<>();

  private Calls() {}

  /**
   * Makes an instance of each class. Call it once in a process, before accepting requests.
   *
   * @throws IllegalStateException naming the class that cannot be used, and why
   */
  static Calls fromEnvironment() {
    var calls = new Calls();
    for (String name : Startup.numbered(System.getenv(), PREFIX)) {
      calls.instances.add(create(name));
    }
    return calls;
  }

  /** Runs the step on this thread, which it may block, and returns the state after it. */
  int run(long number, int state) throws StepFailure {
    if (number >= instances.size()) {
      throw new StepFailure(PREFIX + number + " is not set");
    }
    try {
      sink.setOpaque(instances.get((int) number).run(state));
    } catch (Exception e) {
      throw StepFailure.logged("call " + number, e);
    }
    return Xorshift.next(state);
  }

  private static Call create(String name) {
    String obstacle;
    try {
      return Class.forName(name).asSubclass(Call.class).getConstructor().newInstance();
    } catch (ClassNotFoundException _) {
      obstacle = "there is no such class; give its jar with --plugin";
    } catch (ClassCastException _) {
      obstacle = "it does not implement " + Call.class.getName();
    } catch (InvocationTargetException e) {
      obstacle = "its constructor threw " + e.getCause();
    } catch (ReflectiveOperationException _) {
      obstacle = "it must be a public class with a public constructor that takes nothing";
    }
    throw new IllegalStateException("cannot call " + name + ": " + obstacle);
  }
}

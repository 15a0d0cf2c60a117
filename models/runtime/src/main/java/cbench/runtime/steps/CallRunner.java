package cbench.runtime.steps;

import cbench.api.Call;
import cbench.api.Xorshift;
import cbench.runtime.Startup;
import cbench.runtime.StepFailure;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs {@code call} steps, on the classes named in {@code CBENCH_CALL_0} and so on. */
final class CallRunner {

  private final List<Call> instances = new ArrayList<>();

  /** Takes each result, so that the compiler cannot drop the work behind it. */
  private final AtomicReference<@Nullable Object> sink = new AtomicReference<>();

  private CallRunner() {}

  /**
   * Makes an instance of each class. Call it once in a process, before accepting requests.
   *
   * @throws IllegalStateException naming the class that cannot be used, and why
   */
  static CallRunner fromEnvironment() {
    var calls = new CallRunner();
    for (String name : Startup.calls()) {
      calls.instances.add(create(name));
    }
    return calls;
  }

  /** Runs the step on this thread, which it may block, and returns the state after it. */
  int run(long number, int state) throws StepFailure {
    if (number >= instances.size()) {
      throw new StepFailure(Startup.CALL_PREFIX + number + " is not set");
    }
    try {
      sink.setOpaque(instances.get((int) number).run(state));
    } catch (Exception e) {
      throw StepFailure.logged("call " + number, e);
    }
    return Xorshift.next(state);
  }

  private static Call create(String name) {
    String problem;
    try {
      return Class.forName(name).asSubclass(Call.class).getConstructor().newInstance();
    } catch (ClassNotFoundException _) {
      problem = "there is no such class; give its jar with --plugin";
    } catch (ClassCastException _) {
      problem = "it does not implement " + Call.class.getName();
    } catch (InvocationTargetException e) {
      problem = "its constructor threw " + e.getCause();
    } catch (ReflectiveOperationException _) {
      problem = "it must be a public class with a public constructor that takes nothing";
    }
    throw new IllegalStateException("cannot call " + name + ": " + problem);
  }
}

package cbench.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.api.parallel.ResourceLocksProvider;

/**
 * Marks tests that start processes, and that hold however busy the machine is. Maven runs them
 * several at a time, after the other tests.
 *
 * <p>Such a test gives its server {@link ThisMachine#CORES}, so that cbench takes the cores for
 * shared. It then neither spins on them, nor repeats a measurement because of other processes.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Tag("process")
@Tag("concurrent")
@ResourceLock(providers = Concurrent.Locks.class)
public @interface Concurrent {
  /** The {@code @Order} of a class with long tests, which start first so as not to end alone. */
  int LONG = 1;

  /** Makes the tests take turns on a machine where one would spoil another's calibration. */
  final class Locks implements ResourceLocksProvider {
    @Override
    public Set<Lock> provideForMethod(List<Class<?>> outer, Class<?> test, Method method) {
      return ThisMachine.hasSteadyCores() ? Set.of() : Set.of(new Lock("cores"));
    }
  }
}

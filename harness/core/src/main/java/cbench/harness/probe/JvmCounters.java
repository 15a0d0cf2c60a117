package cbench.harness.probe;

import cbench.harness.os.ProcessTree;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/**
 * Reads the allocation and the live heap of a server's JVMs, which need no flag or library for
 * that. It attaches to each as {@code jconsole} does. A Java agent would be quicker, but loading
 * one slows virtual threads down.
 */
public final class JvmCounters implements AutoCloseable {
  /** This has no JVM, and so reads nothing. */
  public static final JvmCounters NONE = new JvmCounters(List.of());

  private final List<JMXConnector> jvms;

  private interface Reading {
    long of(MBeanServerConnection jvm) throws IOException, JMException;
  }

  private JvmCounters(List<JMXConnector> jvms) {
    this.jvms = jvms;
  }

  /**
   * Attaches to the tree's JVMs, which takes each about a second. Call it before the warm-up. If
   * one refuses, nothing is read.
   */
  @SuppressWarnings(
      "BanJNDI") // The address comes from a process that cbench has started as this user.
  public static JvmCounters attach(ProcessTree tree) {
    var jvms = new ArrayList<JMXConnector>();
    try {
      // Attaching sends a signal that would end any other program.
      for (int pid : tree.pids().stream().filter(ThreadCounters::isJvm).toList()) {
        VirtualMachine jvm = VirtualMachine.attach(Integer.toString(pid));
        try {
          jvms.add(JMXConnectorFactory.connect(new JMXServiceURL(jvm.startLocalManagementAgent())));
        } finally {
          jvm.detach();
        }
      }
    } catch (AttachNotSupportedException | IOException e) {
      System.err.println("could not attach to a JVM: " + e);
      new JvmCounters(jvms).close();
      return NONE;
    }
    var counters = new JvmCounters(jvms);
    // The first reading loads classes, which must not happen in a measurement.
    counters.allocatedBytes();
    return counters;
  }

  /** Returns the bytes allocated since the JVMs started, or null if one is too old to say. */
  @Nullable Long allocatedBytes() {
    return sum(
        jvm ->
            (Long)
                jvm.getAttribute(
                    new ObjectName(ManagementFactory.THREAD_MXBEAN_NAME),
                    "TotalThreadAllocatedBytes"));
  }

  /**
   * Collects all garbage, and returns the bytes that are left. The server is not fit to be timed
   * afterwards.
   */
  public @Nullable Long liveBytes() {
    return sum(
        jvm -> {
          // Unlike System.gc(), a histogram of the heap can't be switched off, and counts only
          // objects.
          var histogram =
              (String)
                  jvm.invoke(
                      new ObjectName("com.sun.management:type=DiagnosticCommand"),
                      "gcClassHistogram",
                      new Object[] {new String[0]},
                      new String[] {String[].class.getName()});
          String total = histogram.strip();
          return Long.parseLong(total.substring(total.lastIndexOf(' ') + 1));
        });
  }

  private @Nullable Long sum(Reading reading) {
    long sum = 0;
    for (JMXConnector jvm : jvms) {
      try {
        long value = reading.of(jvm.getMBeanServerConnection());
        if (value < 0) {
          return null;
        }
        sum += value;
      } catch (IOException | JMException | NumberFormatException _) {
        return null;
      }
    }
    return jvms.isEmpty() ? null : sum;
  }

  @Override
  public void close() {
    for (JMXConnector jvm : jvms) {
      try {
        jvm.close();
      } catch (IOException _) {
        // Its JVM has ended already.
      }
    }
  }
}

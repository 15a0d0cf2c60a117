package cbench.harness.probe;

import cbench.harness.os.ProcessTree;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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

  /** A heartbeat would call the server in its windows, and its thread would outlive the closing. */
  private static final Map<String, Long> NO_HEARTBEAT =
      Map.of("jmx.remote.x.client.connection.check.period", 0L);

  static {
    // A JVM that hangs must not hang the reading of its counters.
    System.setProperty("sun.rmi.transport.tcp.responseTimeout", "30000");
    // RMI would otherwise try for twelve minutes to reach a JVM that has ended.
    System.setProperty("sun.rmi.dgc.cleanInterval", "1");
  }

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
          var address = new JMXServiceURL(jvm.startLocalManagementAgent());
          jvms.add(JMXConnectorFactory.connect(address, NO_HEARTBEAT));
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
    while (!jvms.isEmpty()) {
      try {
        jvms.removeLast().close();
      } catch (IOException _) {
        // Its JVM has ended already.
      }
    }
    // RMI connects to a JVM again once its references are collected. In a later measurement, those
    // connections could be the server's, and its outbound calls would go uncounted.
    System.gc();
  }
}

package cbench.tomcat;

import cbench.runtime.Lifetime;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;

/** Ends a server that is out of descriptors or threads, where Tomcat would log it and carry on. */
final class FatalLog extends StreamHandler {
  private FatalLog() {}

  static void install() {
    LogManager.getLogManager().reset();
    Logger root = Logger.getLogger("");
    root.setLevel(Level.WARNING);
    root.addHandler(new FatalLog());
  }

  @Override
  public void publish(LogRecord entry) {
    Throwable error = entry.getThrown();
    if (error != null && entry.getLevel().equals(Level.SEVERE)) {
      Lifetime.fail(error);
    }
    System.err.println(entry.getLevel() + ": " + entry.getMessage());
  }
}

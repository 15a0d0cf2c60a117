package cbench.harness.os;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** Keeps two runs on one machine from disturbing each other, until it or its process ends. */
public final class MachineLock implements AutoCloseable {
  private static final Path FILE = Path.of(System.getProperty("java.io.tmpdir"), "cbench.lock");

  private final FileChannel channel;

  /** Waits for any other run to end, and says so on stderr. */
  public MachineLock() throws IOException {
    try {
      Files.setPosixFilePermissions(
          Files.createFile(FILE), PosixFilePermissions.fromString("rw-rw-rw-"));
    } catch (FileAlreadyExistsException _) {
      // An earlier run made it, perhaps another user's.
    }
    channel = FileChannel.open(FILE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
    if (channel.tryLock() == null) {
      System.err.println(
          "Another cbench is measuring on this machine, and each would slow the other. Waiting for it to end.");
      channel.lock();
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}

package cbench.runtime.steps;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import cbench.api.Xorshift;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** The {@code file} step, in the working directory. */
final class ScratchFile {
  private static final int CHUNK_BYTES = 65_536;
  private static final String PREFIX = "scratch-" + ProcessHandle.current().pid() + "-";
  private static final AtomicLong COUNT = new AtomicLong();

  /** The content is random, so that a compressing file system has to store all of it. */
  private static final ByteBuffer CONTENT = noise();

  private ScratchFile() {}

  static int run(long size, int state) {
    Path path = Path.of(PREFIX + COUNT.incrementAndGet());
    try (var file = FileChannel.open(path, CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE)) {
      for (long at = 0; at < size; ) {
        at += file.write(CONTENT.slice(0, (int) Math.min(size - at, CHUNK_BYTES)));
      }
      file.force(true);
      ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(size, CHUNK_BYTES));
      for (long at = 0; at < size; at += chunk.position()) {
        if (file.read(chunk.clear(), at) < 0) {
          throw new EOFException(path + " lost what was written");
        }
      }
      return Xorshift.next(state);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static ByteBuffer noise() {
    var bytes = new byte[CHUNK_BYTES];
    new SplittableRandom(1).nextBytes(bytes);
    return ByteBuffer.allocateDirect(CHUNK_BYTES).put(bytes);
  }
}

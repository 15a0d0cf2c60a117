package cbench.harness.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The words that the harness itself can say: those in the string constants of its classes. They are
 * public, whereas any other word in a message was quoted from a scenario, a server or a library.
 */
final class OwnWords {
  /** The compiler marks the place of each operand of a concatenation with a control character. */
  private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s\\p{Cc}]+");

  private static final Pattern PUNCTUATION = Pattern.compile("^['\"(]+|['\").,;:]+$");

  private static final Set<String> ALL = read();

  private OwnWords() {}

  static boolean contain(String word) {
    return ALL.contains(word);
  }

  /** A word in lower case, without the punctuation around it. */
  static String bare(String word) {
    return PUNCTUATION.matcher(word).replaceAll("").toLowerCase(Locale.ROOT);
  }

  private static Set<String> read() {
    try {
      Path code =
          Path.of(OwnWords.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      try (FileSystem jar = Files.isDirectory(code) ? null : FileSystems.newFileSystem(code);
          Stream<Path> files = Files.walk(jar == null ? code : jar.getPath("/"))) {
        var words = new HashSet<String>();
        for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
          for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
            if (entry instanceof StringEntry text) {
              BETWEEN_WORDS
                  .splitAsStream(text.stringValue())
                  .map(OwnWords::bare)
                  .forEach(words::add);
            }
          }
        }
        return words;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }
}

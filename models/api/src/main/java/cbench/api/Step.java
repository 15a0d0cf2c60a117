package cbench.api;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One piece of a request, with its size already drawn. Steps form a tree, and thread a 32-bit state
 * through it so that the answer proves that each one ran: see {@link Answers}.
 */
public sealed interface Step {

  /** The kinds of step, with their letter in a URL. */
  enum Kind {
    /** Computation; the amount is rounds of xorshift. */
    CPU('c'),
    /** A call to the backend; the amount is microseconds. */
    WAIT('w'),
    /** A call to the backend through a driver that can only block; microseconds. */
    BLOCK('b'),
    /** A native call that holds its OS thread; microseconds. */
    PIN('p'),
    /** Memory held until the request ends; bytes. */
    ALLOC('a'),
    /** Memory held until the process ends; bytes. */
    LEAK('k'),
    /** A scratch file written, synced and read back; bytes. */
    FILE('f'),
    /** A query on PostgreSQL; the amount is the statement's number. */
    SQL('q'),
    /** A user's {@link Call}; the amount is its number. */
    CALL('u'),
    /** A group whose steps start together and are all awaited. */
    PARALLEL('P'),
    /** A group run in order while holding the one lock that the server's requests share. */
    LOCKED('L'),
    /** A group run in order: a branch of {@link #PARALLEL} that has several steps. */
    SEQUENCE('S');

    private final char letter;

    Kind(char letter) {
      this.letter = letter;
    }

    public char letter() {
      return letter;
    }

    /** The name in a scenario file. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Whether the step, in its blocking form, keeps a thread waiting. */
    public boolean blocks() {
      return this == WAIT
          || this == BLOCK
          || this == PIN
          || this == FILE
          || this == SQL
          || this == CALL;
    }

    /** A new set of the kinds that block and have no other form. */
    public static Set<Kind> alwaysBlocking() {
      Set<Kind> kinds = EnumSet.allOf(Kind.class);
      kinds.removeIf(kind -> kind == WAIT || !kind.blocks());
      return kinds;
    }

    public boolean isGroup() {
      return Character.isUpperCase(letter);
    }
  }

  Kind kind();

  /**
   * A step that does one thing; its kind gives the unit of {@code amount}.
   *
   * @param backend the number of the one that a {@code wait} or {@code block} calls; 0 by default
   */
  record Leaf(Kind kind, long amount, int backend) implements Step {
    public Leaf(Kind kind, long amount) {
      this(kind, amount, 0);
    }
  }

  /** A step made of others. */
  record Group(Kind kind, List<Step> steps) implements Step {}
}

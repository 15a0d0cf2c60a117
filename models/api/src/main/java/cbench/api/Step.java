package cbench.api;

import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/**
 * One piece of a request, with its size already drawn. Steps form a tree and pass a 32-bit state
 * along it, so that the answer proves that each one ran: see {@link Answers}.
 */
public sealed interface Step {

  /**
   * The kinds of step, each with its letter in a URL. Code that gives a kind its meaning switches
   * over all of them without a {@code default}, so a new kind does not compile until it is handled.
   */
  enum Kind {
    /** Computation; the amount is rounds of xorshift. */
    CPU('c'),
    /** A call to the backend; the amount is microseconds. */
    WAIT('w'),
    /** A backend call through a driver that can only block; the amount is microseconds. */
    BLOCK('b'),
    /** A native call that holds its OS thread; the amount is microseconds. */
    PIN('p'),
    /** Memory held until the request ends; the amount is bytes. */
    ALLOC('a'),
    /** Memory held until the process ends; the amount is bytes. */
    LEAK('k'),
    /** A scratch file that is written, synced and read back; the amount is bytes. */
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

    /** Returns the kind's name in a scenario file. */
    public String key() {
      return name().toLowerCase(Locale.ROOT);
    }

    /** Returns whether the step, in its blocking form, keeps a thread waiting. */
    public boolean blocks() {
      return switch (this) {
        case WAIT, BLOCK, PIN, FILE, SQL, CALL -> true;
        case CPU, ALLOC, LEAK, PARALLEL, LOCKED, SEQUENCE -> false;
      };
    }

    /** Returns a new, modifiable set of the kinds that block and have no non-blocking form. */
    public static Set<Kind> alwaysBlocking() {
      return matching(kind -> kind.blocks() && kind != WAIT);
    }

    /** Returns a new, modifiable set of the kinds that pass {@code test}. */
    public static Set<Kind> matching(Predicate<Kind> test) {
      Set<Kind> kinds = EnumSet.allOf(Kind.class);
      kinds.removeIf(test.negate());
      return kinds;
    }

    public boolean isGroup() {
      return switch (this) {
        case PARALLEL, LOCKED, SEQUENCE -> true;
        case CPU, WAIT, BLOCK, PIN, ALLOC, LEAK, FILE, SQL, CALL -> false;
      };
    }
  }

  Kind kind();

  /**
   * A step that does one thing. Its kind gives the unit of {@code amount}.
   *
   * @param backend the number of the backend that a {@code wait} or {@code block} calls; 0 by
   *     default
   */
  record Leaf(Kind kind, long amount, int backend) implements Step {
    public Leaf(Kind kind, long amount) {
      this(kind, amount, 0);
    }
  }

  /** A step made of others. */
  record Group(Kind kind, List<Step> steps) implements Step {}
}

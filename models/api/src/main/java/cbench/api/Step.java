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
    /** Padding of the response; the amount is bytes. */
    RESPOND('r'),
    /** A group run in order while holding one connection of a backend's pool. */
    HOLD('H'),
    /**
     * A group run in order as one transaction on PostgreSQL: a {@code hold} with {@code sql} in it.
     */
    TRANSACTION('T'),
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
        case CPU, ALLOC, LEAK, RESPOND, HOLD, TRANSACTION, PARALLEL, LOCKED, SEQUENCE -> false;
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
        case HOLD, TRANSACTION, PARALLEL, LOCKED, SEQUENCE -> true;
        case CPU, WAIT, BLOCK, PIN, ALLOC, LEAK, FILE, SQL, CALL, RESPOND -> false;
      };
    }
  }

  /**
   * What a call to a backend does with its pool. The backend's protocol sends each as its number.
   */
  enum PoolUse {
    /** It takes a connection for its own time. */
    BORROW(0),
    /** It goes over a connection that its request holds. */
    HELD(1),
    TAKE(2),
    GIVE_BACK(3);

    private final int number;

    PoolUse(int number) {
      this.number = number;
    }

    public int number() {
      return number;
    }
  }

  Kind kind();

  /**
   * A step that does one thing. Its kind gives the unit of {@code amount}.
   *
   * @param backend the number of the backend that a {@code wait} or {@code block} calls; 0 by
   *     default
   * @param use follows from the groups around it, and is filled in by the interpreter
   */
  record Leaf(Kind kind, long amount, int backend, PoolUse use) implements Step {
    public Leaf(Kind kind, long amount) {
      this(kind, amount, 0);
    }

    public Leaf(Kind kind, long amount, int backend) {
      this(kind, amount, backend, PoolUse.BORROW);
    }
  }

  /** A step made of others. {@code backend} is the number of the one whose connection is held. */
  record Group(Kind kind, List<Step> steps, int backend) implements Step {
    public Group(Kind kind, List<Step> steps) {
      this(kind, steps, 0);
    }

    /** Returns the call with which a {@code hold} takes its connection, or gives it back. */
    public Leaf call(PoolUse use) {
      return new Leaf(Kind.WAIT, 0, backend, use);
    }
  }
}

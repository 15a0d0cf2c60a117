package cbench.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.List;

/** Reads what {@link Request#target} writes. */
final class RequestParser {
  private static final int MAX_DEPTH = 32;
  private static final long MAX_SEED = 0xFFFF_FFFFL;
  private static final long MAX_ROUNDS = 10_000_000_000_000L;
  private static final long MAX_MICROS = 86_400_000_000L;
  private static final long MAX_BYTES = 1L << 30;
  private static final long MAX_BACKEND = 9_999;
  private static final Step.Kind[] KINDS = Step.Kind.values();

  private final String text;
  private int position;

  private RequestParser(String text, int position) {
    this.text = text;
    this.position = position;
  }

  static Request parse(String target) {
    String text = target.indexOf('%') < 0 ? target : URLDecoder.decode(target, UTF_8);
    return new RequestParser(text, text.indexOf('?') + 1).request();
  }

  private Request request() {
    long seed = 0;
    List<Step> steps = null;
    do {
      if (seed == 0 && skip("seed=")) {
        seed = number(MAX_SEED);
      } else if (steps == null && skip("steps=")) {
        steps = steps(0);
      } else {
        throw expected("seed= or steps=, once each");
      }
    } while (skip('&'));
    if (position < text.length()) {
      throw expected("the end of the parameter");
    }
    if (seed == 0) {
      throw new IllegalArgumentException("give a seed from 1 to " + MAX_SEED);
    }
    if (steps != null && Request.responseBytes(steps) > Request.MAX_RESPONSE_BYTES) {
      throw new IllegalArgumentException(
          "a response may have " + Request.MAX_RESPONSE_BYTES + " bytes");
    }
    return new Request((int) seed, steps == null ? List.of() : steps);
  }

  private List<Step> steps(int depth) {
    if (depth > MAX_DEPTH) {
      throw expected("groups nested at most " + MAX_DEPTH + " deep");
    }
    if (position == text.length() || peek() == '&' || peek() == ')') {
      return List.of();
    }
    var steps = new ArrayList<Step>();
    do {
      steps.add(step(depth));
    } while (skip(','));
    return steps;
  }

  private Step step(int depth) {
    Step.Kind kind = kind();
    return switch (kind) {
      case CPU -> new Step.Leaf(kind, number(MAX_ROUNDS));
      case WAIT, BLOCK ->
          new Step.Leaf(kind, number(MAX_MICROS), skip('@') ? (int) number(MAX_BACKEND) : 0);
      case PIN -> new Step.Leaf(kind, number(MAX_MICROS));
      case ALLOC, LEAK, FILE, SQL, CALL, RESPOND -> new Step.Leaf(kind, number(MAX_BYTES));
      case HOLD, TRANSACTION, PARALLEL, LOCKED, SEQUENCE -> {
        int backend = kind == Step.Kind.HOLD && skip('@') ? (int) number(MAX_BACKEND) : 0;
        require('(');
        var group = new Step.Group(kind, steps(depth + 1), backend);
        require(')');
        yield group;
      }
    };
  }

  private Step.Kind kind() {
    for (Step.Kind kind : KINDS) {
      if (skip(kind.letter())) {
        return kind;
      }
    }
    throw expected("a step's letter");
  }

  private long number(long max) {
    int start = position;
    long value = 0;
    for (char c = peek(); c >= '0' && c <= '9' && value <= max; c = peek()) {
      value = value * 10 + (c - '0');
      position++;
    }
    if (position == start || value > max) {
      position = start;
      throw expected("a whole number up to " + max);
    }
    return value;
  }

  private char peek() {
    return position < text.length() ? text.charAt(position) : '\0';
  }

  private void require(char c) {
    if (!skip(c)) {
      throw expected("'" + c + "'");
    }
  }

  private boolean skip(char c) {
    boolean found = peek() == c;
    position += found ? 1 : 0;
    return found;
  }

  private boolean skip(String word) {
    boolean found = text.startsWith(word, position);
    position += found ? word.length() : 0;
    return found;
  }

  private IllegalArgumentException expected(String what) {
    return new IllegalArgumentException("expected " + what + " at character " + (position + 1));
  }
}

package cbench.scenarios.yaml;

import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds {@link Node}s from the parser's events, which lets it stop as soon as nesting or aliases
 * pass a limit.
 */
public final class Yaml {
  private static final Set<String> NULLS = Set.of("~", "null", "Null", "NULL");
  private static final Pattern PLAIN_TAG =
      Pattern.compile("tag:yaml.org,2002:(str|int|float|bool|null|seq|map|merge)");
  private static final Pattern SPLIT_DECIMAL = Pattern.compile("\\d+,\\d+ ?\\p{L}+");

  private static final String CUT_OFF =
      "is not 'key: value'. Between braces a comma ends a value:"
          + " put text that holds one in quotes, and write a list as [1, 2]";

  private final Iterator<Event> events;
  private final IntFunction<String> origin;
  private final Map<String, Node> anchors = new HashMap<>();
  private @Nullable ScalarEvent lastScalar;
  private long values;

  private Yaml(byte[] bytes, IntFunction<String> origin) {
    var parse = new Parse(LoadSettings.builder().build());
    this.events = parse.parseInputStream(new ByteArrayInputStream(bytes)).iterator();
    this.origin = origin;
  }

  /**
   * Reads one document.
   *
   * @param origin names the location of a line, counted from 1
   * @param key the key under which the document stands
   */
  public static Node read(byte[] bytes, IntFunction<String> origin, String key) {
    try {
      return new Yaml(bytes, origin).document(key);
    } catch (YamlEngineException e) {
      throw SyntaxErrors.explain(e, bytes, origin);
    }
  }

  private Node document(String key) {
    Node document = new Scalar(new Location(origin.apply(1), key), "");
    while (events.hasNext()) {
      if (events.next() instanceof NodeEvent start) {
        Node next = node(start, location(start, key), 0);
        boolean second = !document.isBlank() && !next.isBlank();
        next.refuseIf(second, "a second YAML document starts here; a file holds one scenario");
        document = document.isBlank() ? next : document;
      }
    }
    return document;
  }

  private Node node(Event event, Location location, int depth) {
    if (event instanceof AliasEvent alias) {
      Node target = anchors.get(alias.getAlias().getValue());
      if (target == null) {
        throw location.error(
            Suggestions.unknown("anchor", alias.getAlias().getValue(), anchors.keySet()));
      }
      return copy(target, location, depth);
    }
    count(location, depth, 1);
    refuseTag(event, location);
    Node node =
        switch (event) {
          case ScalarEvent scalar -> scalar(scalar, location);
          case SequenceStartEvent _ -> sequence(location, depth);
          default -> mapping(((CollectionStartEvent) event).isFlow(), location, depth);
        };
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
    return node;
  }

  /** Ignoring a tag would read {@code body: !include order.json} as the text order.json. */
  private static void refuseTag(Event event, Location location) {
    Optional<String> tag =
        event instanceof ScalarEvent scalar
            ? scalar.getTag()
            : ((CollectionStartEvent) event).getTag();
    if (tag.isPresent() && !PLAIN_TAG.matcher(tag.get()).matches()) {
      throw location.error(
          new Scalar(location, tag.get()).shown()
              + " is a YAML tag, and cbench has none; put text that starts with ! in quotes");
    }
  }

  private void count(Location location, int depth, long more) {
    values += more;
    Limits.check(location, depth, Limits.NESTING, "levels of nesting");
    Limits.check(location, values, Limits.VALUES, "values, with aliases expanded");
  }

  /** Returns what an alias stands for, and counts it against the limits as if written out. */
  private Node copy(Node target, Location location, int depth) {
    count(location, depth, target instanceof Scalar ? target.size() : 1);
    for (Node child : target.children()) {
      copy(child, location, depth + 1);
    }
    return switch (target) {
      case Scalar scalar -> new Scalar(location, scalar.exact());
      case Sequence sequence -> new Sequence(location, sequence.items());
      case Mapping mapping -> new Mapping(location, mapping.entries());
    };
  }

  private Scalar scalar(ScalarEvent scalar, Location location) {
    refuseDecimalComma(scalar, location);
    lastScalar = scalar;
    return new Scalar(
        location, scalar.isPlain() && NULLS.contains(scalar.getValue()) ? "" : scalar.getValue());
  }

  /** Between brackets, YAML would read {@code 0,5ms} as the two valid durations 0 and 5ms. */
  private void refuseDecimalComma(ScalarEvent scalar, Location location) {
    if (lastScalar != null
        && lastScalar.getEndMark().orElseThrow().getIndex() + 1 == start(scalar).getIndex()) {
      String both = lastScalar.getValue() + "," + scalar.getValue();
      if (SPLIT_DECIMAL.matcher(both).matches()) {
        throw location.error(
            "'" + both + "' is ambiguous; write decimals with a point, or a space after the comma");
      }
    }
  }

  private Sequence sequence(Location location, int depth) {
    var items = new ArrayList<Node>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      Node item = node(next, location(next, location.key()), depth + 1);
      // In a list, null and ~ are words, as in a command.
      items.add(
          next instanceof ScalarEvent word ? new Scalar(item.location(), word.getValue()) : item);
    }
    return new Sequence(location, items);
  }

  private Mapping mapping(boolean braces, Location location, int depth) {
    var entries = new LinkedHashMap<String, Node>();
    boolean afterUnquoted = false;
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      Scalar key = node(next, location(next, location.key()), depth + 1).scalar();
      Event start = events.next();
      Node value = node(start, key.location().under(key.name()), depth + 1);
      String unquoted =
          start instanceof ScalarEvent word && word.isPlain() ? word.getValue() : null;
      key.refuseValueIf(braces && afterUnquoted && "".equals(unquoted), CUT_OFF);
      afterUnquoted = unquoted != null && !unquoted.isEmpty();
      Node first = entries.putIfAbsent(key.value(), value);
      if (first != null) {
        throw value.error("this key is repeated; it is also at " + first.location().origin());
      }
    }
    Node merged = entries.remove("<<");
    if (merged != null) {
      merged.items().forEach(base -> base.mapping().entries().forEach(entries::putIfAbsent));
    }
    return new Mapping(location, entries);
  }

  private Location location(Event event, String key) {
    return new Location(origin.apply(start(event).getLine() + 1), key);
  }

  private static Mark start(Event event) {
    return event.getStartMark().orElseThrow();
  }
}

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
      " is not 'key: value'. Between braces a comma ends a value:"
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
   * @param origin names the place of a line, counted from 1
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
        Node next = node(start, place(start, key), 0);
        if (document.isBlank()) {
          document = next;
        } else if (!next.isBlank()) {
          throw next.error("a second YAML document starts here; a file holds one scenario");
        }
      }
    }
    return document;
  }

  private Node node(Event event, Location place, int depth) {
    if (event instanceof AliasEvent alias) {
      Node target = anchors.get(alias.getAlias().getValue());
      if (target == null) {
        throw place.error(
            Suggestions.unknown("anchor", alias.getAlias().getValue(), anchors.keySet()));
      }
      return copy(target, place, depth);
    }
    count(place, depth, 1);
    refuseTag(event, place);
    Node node =
        switch (event) {
          case ScalarEvent scalar -> text(scalar, place);
          case SequenceStartEvent _ -> items(place, depth);
          default -> fields(((CollectionStartEvent) event).isFlow(), place, depth);
        };
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), node));
    return node;
  }

  /** Ignoring a tag would read {@code body: !include order.json} as the text order.json. */
  private static void refuseTag(Event event, Location place) {
    Optional<String> tag =
        event instanceof ScalarEvent scalar
            ? scalar.getTag()
            : ((CollectionStartEvent) event).getTag();
    if (tag.isPresent() && !PLAIN_TAG.matcher(tag.get()).matches()) {
      throw place.error(
          new Scalar(place, tag.get()).shown()
              + " is a YAML tag, and cbench has none; put text that starts with ! in quotes");
    }
  }

  private void count(Location place, int depth, long more) {
    values += more;
    Limits.check(place, depth, Limits.NESTING, "levels of nesting");
    Limits.check(place, values, Limits.VALUES, "values, with aliases expanded");
  }

  /** What an alias stands for, counted against the limits as if it were written out there. */
  private Node copy(Node target, Location place, int depth) {
    count(place, depth, target instanceof Scalar ? target.size() : 1);
    for (Node child : target.children()) {
      copy(child, place, depth + 1);
    }
    return switch (target) {
      case Scalar text -> new Scalar(place, text.exact());
      case Sequence items -> new Sequence(place, items.items());
      case Mapping fields -> new Mapping(place, fields.entries());
    };
  }

  private Scalar text(ScalarEvent scalar, Location place) {
    refuseDecimalComma(scalar, place);
    lastScalar = scalar;
    return new Scalar(
        place, scalar.isPlain() && NULLS.contains(scalar.getValue()) ? "" : scalar.getValue());
  }

  /** Between brackets, YAML would read {@code 0,5ms} as the two valid durations 0 and 5ms. */
  private void refuseDecimalComma(ScalarEvent scalar, Location place) {
    if (lastScalar != null
        && lastScalar.getEndMark().orElseThrow().getIndex() + 1 == start(scalar).getIndex()) {
      String both = lastScalar.getValue() + "," + scalar.getValue();
      if (SPLIT_DECIMAL.matcher(both).matches()) {
        throw place.error(
            "'" + both + "' is ambiguous; write decimals with a point, or a space after the comma");
      }
    }
  }

  private Sequence items(Location place, int depth) {
    var items = new ArrayList<Node>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      Node item = node(next, place(next, place.key()), depth + 1);
      // In a list, null and ~ are words, as in a command.
      items.add(
          next instanceof ScalarEvent word ? new Scalar(item.place(), word.getValue()) : item);
    }
    return new Sequence(place, items);
  }

  private Mapping fields(boolean braces, Location place, int depth) {
    var entries = new LinkedHashMap<String, Node>();
    boolean afterUnquoted = false;
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      Scalar key = node(next, place(next, place.key()), depth + 1).text();
      Event start = events.next();
      Node value = node(start, key.place().under(key.name()), depth + 1);
      String unquoted =
          start instanceof ScalarEvent word && word.isPlain() ? word.getValue() : null;
      if (braces && afterUnquoted && "".equals(unquoted)) {
        throw key.error(key.shown() + CUT_OFF);
      }
      afterUnquoted = unquoted != null && !unquoted.isEmpty();
      Node first = entries.putIfAbsent(key.value(), value);
      if (first != null) {
        throw value.error("this key is repeated; it is also at " + first.place().origin());
      }
    }
    Node merged = entries.remove("<<");
    if (merged != null) {
      merged.items().forEach(base -> base.fields().entries().forEach(entries::putIfAbsent));
    }
    return new Mapping(place, entries);
  }

  private Location place(Event event, String key) {
    return new Location(origin.apply(start(event).getLine() + 1), key);
  }

  private static Mark start(Event event) {
    return event.getStartMark().orElseThrow();
  }
}

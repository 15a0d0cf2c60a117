package cbench.scenarios.keys;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.util.Set;

/**
 * The declaration of one key of a scenario file.
 *
 * @param description the text that an editor shows for the key
 * @param storage which of the key's scalars may be stored. The keys of a mapping under it each have
 *     a declaration of their own.
 */
@RecordBuilder
public record Key(String name, Form form, String description, Storage storage, Set<Trait> traits)
    implements KeyBuilder.With {
  /** A rule that applies to only a few keys. */
  public enum Trait {
    /** This top-level key is read again for each combination of the {@code vary} values. */
    VARIED,
    /** This top-level key can run code or name a host, so a rerun takes it from the file. */
    FROM_FILE,
    /** The value may name what is known only later, so its reader expands it. */
    EXPANDED_BY_READER
  }

  /** Declares a key whose value is private. */
  public static Key key(String name, Form form, String description) {
    return new Key(name, form, description, Storage.PRIVATE, Set.of());
  }

  /** Declares a key whose value is always stored with the results. */
  static Key stored(String name, Form form, String description) {
    return key(name, form, description).withStorage(Storage.PUBLIC);
  }

  Key having(Trait... traits) {
    return withTraits(Set.of(traits));
  }
}

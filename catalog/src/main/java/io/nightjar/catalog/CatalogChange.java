package io.nightjar.catalog;

import io.nightjar.runtime.error.UserException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A change to the definition under one key. It is applied to whatever is stored when it is
 * published, so writers of different partitions keep each other's work.
 */
public sealed interface CatalogChange {
  CatalogKey key();

  /**
   * What to store in place of the current definition; empty to remove it.
   *
   * @throws UserException if another run has made the change impossible
   */
  Optional<Definition> applyTo(Optional<Definition> current);

  /** Stores a definition under a key that must be free. */
  record Create(Definition definition) implements CatalogChange {
    @Override
    public CatalogKey key() {
      return definition.key();
    }

    @Override
    public Optional<Definition> applyTo(Optional<Definition> current) {
      if (current.isPresent()) {
        throw new UserException(key() + " already exists");
      }
      return Optional.of(definition);
    }
  }

  /** Stores a definition in place of any that is there. */
  record Replace(Definition definition) implements CatalogChange {
    @Override
    public CatalogKey key() {
      return definition.key();
    }

    @Override
    public Optional<Definition> applyTo(Optional<Definition> current) {
      return Optional.of(definition);
    }
  }

  /** Removes any definition under the key. */
  record Remove(CatalogKey key) implements CatalogChange {
    @Override
    public Optional<Definition> applyTo(Optional<Definition> current) {
      return Optional.empty();
    }
  }

  /** Drops partitions of a table, then adds those that it does not have. */
  record Partitions(CatalogKey key, List<String> dropped, List<PartitionDefinition> added)
      implements CatalogChange {
    /** Adds partitions that lie under the table's directory. */
    public static Partitions adding(CatalogKey key, Collection<String> names) {
      return new Partitions(
          key, List.of(), names.stream().map(name -> new PartitionDefinition(name, null)).toList());
    }

    @Override
    public Optional<Definition> applyTo(Optional<Definition> current) {
      if (!(current.orElse(null) instanceof TableDefinition table)) {
        throw new UserException("Table " + key + " was dropped while this statement ran");
      }
      Map<String, PartitionDefinition> partitions = new TreeMap<>(table.partitions());
      dropped.forEach(partitions::remove);
      added.forEach(partition -> partitions.putIfAbsent(partition.name(), partition));
      return Optional.of(table.withPartitions(partitions));
    }
  }
}

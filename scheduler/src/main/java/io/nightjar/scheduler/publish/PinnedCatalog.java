package io.nightjar.scheduler.publish;

import io.nightjar.catalog.Catalog;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.PartitionDefinition;
import io.nightjar.catalog.TableDefinition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The catalog as one statement sees it: each key is read once. */
public final class PinnedCatalog implements Catalog {
  private final CatalogStore store;
  private final Map<CatalogKey, CatalogStore.Version> seen = new LinkedHashMap<>();
  private final Map<String, List<String>> tablesSeen = new LinkedHashMap<>();

  public PinnedCatalog(CatalogStore store) {
    this.store = store;
  }

  @Override
  public synchronized Optional<Definition> find(CatalogKey key) throws IOException {
    CatalogStore.Version version = seen.get(key);
    if (version == null) {
      version = store.read(key);
      seen.put(key, version);
    }
    return version.definition();
  }

  @Override
  public List<String> databases() throws IOException {
    return store.databases();
  }

  @Override
  public synchronized List<String> tables(String database) throws IOException {
    List<String> tables = store.tables(database);
    tablesSeen.putIfAbsent(database, tables);
    return tables;
  }

  synchronized Set<CatalogKey> keys() {
    return Set.copyOf(seen.keySet());
  }

  /**
   * Whether what was read still holds.
   *
   * @param mindsPartitions the tables for which other runs' new partitions count as a change
   */
  synchronized boolean isCurrent(Predicate<CatalogKey> mindsPartitions) throws IOException {
    for (Map.Entry<CatalogKey, CatalogStore.Version> entry : seen.entrySet()) {
      Optional<Definition> then = entry.getValue().definition();
      Optional<Definition> now = store.read(entry.getKey()).definition();
      boolean same =
          mindsPartitions.test(entry.getKey())
              ? then.equals(now)
              : then.map(PinnedCatalog::frame).equals(now.map(PinnedCatalog::frame));
      if (!same) {
        return false;
      }
    }
    for (Map.Entry<String, List<String>> entry : tablesSeen.entrySet()) {
      if (!store.tables(entry.getKey()).equals(entry.getValue())) {
        return false;
      }
    }
    return true;
  }

  /** A definition without the partitions that lie where their names say. */
  private static Definition frame(Definition definition) {
    if (!(definition instanceof TableDefinition table)) {
      return definition;
    }
    Map<String, PartitionDefinition> elsewhere = new TreeMap<>(table.partitions());
    elsewhere.values().removeIf(partition -> partition.location() == null);
    return table.withPartitions(elsewhere);
  }
}

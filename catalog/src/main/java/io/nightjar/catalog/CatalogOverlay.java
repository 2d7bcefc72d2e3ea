package io.nightjar.catalog;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A catalog with changes that are kept in memory, for checking a script without running it. */
public final class CatalogOverlay implements Catalog {
  private final Catalog base;
  private final Map<CatalogKey, Optional<Definition>> changed = new LinkedHashMap<>();

  public CatalogOverlay(Catalog base) {
    this.base = base;
  }

  public void apply(CatalogChange change) throws IOException {
    changed.put(change.key(), change.applyTo(find(change.key())));
  }

  @Override
  public Optional<Definition> find(CatalogKey key) throws IOException {
    Optional<Definition> definition = changed.get(key);
    return definition == null ? base.find(key) : definition;
  }

  @Override
  public List<String> databases() throws IOException {
    return overlaid(base.databases(), key -> key.table() == null);
  }

  @Override
  public List<String> tables(String database) throws IOException {
    return overlaid(
        base.tables(database), key -> key.table() != null && key.database().equals(database));
  }

  private List<String> overlaid(List<String> stored, Predicate<CatalogKey> belongs) {
    Set<String> names = new TreeSet<>(stored);
    changed.forEach(
        (key, definition) -> {
          if (belongs.test(key)) {
            names.remove(key.name());
            definition.ifPresent(present -> names.add(key.name()));
          }
        });
    return List.copyOf(names);
  }
}

package io.nightjar.scheduler.publish;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.DefinitionFiles;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Node;
import io.nightjar.scheduler.zookeeper.Tree;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * The durable catalog. Each version of a definition is a file that never changes, and ZooKeeper
 * names the present one; so one transaction can change several, together with a run's journal.
 */
public final class CatalogStore {
  private final Coordinator coordinator;
  private final DurableFiles files;
  private final Path directory;

  /**
   * What was stored under a key at one moment.
   *
   * @param node absent if the key was free; the default database has a node without a file
   */
  record Version(Optional<Node> node, Optional<Definition> definition) {
    String file() {
      return node.map(Node::data).orElse("");
    }
  }

  /**
   * Changes that are ready for a transaction.
   *
   * @param superseded the files that nothing will name once it is done
   */
  record Update(List<Change> changes, List<Path> superseded) {}

  public CatalogStore(Coordinator coordinator, DurableFiles files, Path directory) {
    this.coordinator = coordinator;
    this.files = files;
    this.directory = directory;
  }

  Version read(CatalogKey key) throws IOException {
    Optional<Node> node = coordinator.read(node(key));
    if (node.isEmpty() || node.get().data().isEmpty()) {
      return new Version(node, Optional.empty());
    }
    Path file = new Path(directory, node.get().data());
    byte[] bytes =
        files
            .read(file)
            .orElseThrow(
                () -> new IOException("The definition of " + key + " is missing: " + file));
    return new Version(node, Optional.of(DefinitionFiles.decode(bytes)));
  }

  List<String> databases() throws IOException {
    List<String> names = new ArrayList<>(coordinator.children(Tree.CATALOG));
    if (read(CatalogKey.ofDatabase(CatalogKey.DEFAULT_DATABASE)).definition().isEmpty()) {
      names.remove(CatalogKey.DEFAULT_DATABASE);
    }
    return names;
  }

  List<String> tables(String database) throws IOException {
    return coordinator.children(node(CatalogKey.ofDatabase(database)));
  }

  /** Applies changes to what is stored now, and writes the new versions' files. */
  Update prepare(List<CatalogChange> changes) throws IOException {
    Map<CatalogKey, List<CatalogChange>> byKey = new LinkedHashMap<>();
    changes.forEach(
        change -> byKey.computeIfAbsent(change.key(), key -> new ArrayList<>()).add(change));
    List<Change> stores = new ArrayList<>();
    List<Change> removals = new ArrayList<>();
    List<Path> superseded = new ArrayList<>();
    for (Map.Entry<CatalogKey, List<CatalogChange>> entry : byKey.entrySet()) {
      Version current = read(entry.getKey());
      Optional<Definition> definition = current.definition();
      for (CatalogChange change : entry.getValue()) {
        definition = change.applyTo(definition);
      }
      if (definition.equals(current.definition())) {
        continue;
      }
      String node = node(entry.getKey());
      if (definition.isEmpty()) {
        removals.add(Change.delete(node, current.node().orElseThrow().version()));
      } else if (current.node().isPresent()) {
        stores.add(Change.set(node, store(definition.get()), current.node().get().version()));
      } else {
        stores.add(Change.create(node, store(definition.get())));
      }
      current.definition().ifPresent(old -> superseded.add(new Path(directory, current.file())));
    }
    // A database comes before its tables, and goes after them.
    stores.sort(Comparator.comparing(Change::path));
    removals.sort(Comparator.comparing(Change::path).reversed());
    stores.addAll(removals);
    return new Update(stores, superseded);
  }

  private String store(Definition definition) throws IOException {
    String name = Tokens.next() + ".json";
    files.makeDurableDirectories(directory);
    files.write(new Path(directory, name), DefinitionFiles.encode(definition));
    return name;
  }

  private static String node(CatalogKey key) {
    return Tree.CATALOG + "/" + key.database() + (key.table() == null ? "" : "/" + key.table());
  }
}

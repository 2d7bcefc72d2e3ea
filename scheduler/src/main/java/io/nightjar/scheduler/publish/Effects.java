package io.nightjar.scheduler.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.statement.Command;
import io.nightjar.compiler.statement.DirectoryChange;
import io.nightjar.compiler.statement.Write;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** What a statement does to directories and to the catalog, with every path canonical. */
final class Effects {
  /** The limit of HDFS, and of common local file systems. */
  private static final int MAX_NAME_BYTES = 255;

  private final DurableFiles files;
  private final SortedMap<Path, Destination> destinations = new TreeMap<>();
  private final SortedSet<Path> removals = new TreeSet<>();
  private final Map<Path, Path> renames = new LinkedHashMap<>();
  private final List<CatalogChange> catalogChanges;

  /** The directory and catalog changes of a command; its writes are added to them. */
  Effects(DurableFiles files, Command.Publish command, String token) throws IOException {
    this.files = files;
    catalogChanges = new ArrayList<>(command.changes());
    for (DirectoryChange change : command.directories()) {
      Path directory = canonical(change.location());
      if (change instanceof DirectoryChange.Create) {
        add(new Destination(directory, Write.Mode.APPEND, List.of(), false));
      } else if (change instanceof DirectoryChange.Clear) {
        add(new Destination(directory, Write.Mode.OVERWRITE, List.of(), true));
      } else if (change instanceof DirectoryChange.Trash) {
        removals.add(directory);
      } else if (change instanceof DirectoryChange.Move move) {
        renames.put(canonical(move.source()), directory);
      } else if (change instanceof DirectoryChange.Load load) {
        addLoad(load, directory, token);
      }
    }
  }

  private void addLoad(DirectoryChange.Load load, Path directory, String token) throws IOException {
    List<Destination.Arrival> arrivals = new ArrayList<>();
    for (DataFile file : load.files()) {
      Path source = new Path(file.path());
      // The old name stays at the end, where it tells readers the compression.
      String name = "load-" + token + "-" + arrivals.size() + "-" + source.getName();
      arrivals.add(
          new Destination.Arrival(file.path(), name, file.length(), file.modifiedMillis(), ""));
      if (load.removeSources()) {
        removals.add(DurableFiles.child(files.canonical(source.getParent()), source.getName()));
      }
    }
    add(new Destination(directory, load.mode(), arrivals, true));
  }

  /** Adds a write as a whole: all that can be said before its stages have run. */
  void addUnstaged(Write write) throws IOException {
    boolean wholeDirectory = write.partitioned() == null || write.mode() == Write.Mode.CREATE;
    Write.Mode mode = wholeDirectory ? write.mode() : Write.Mode.APPEND;
    add(new Destination(canonical(write.location()), mode, List.of(), wholeDirectory));
  }

  void addStaged(Write write, String stageKey, Manifest manifest) throws IOException {
    Map<String, List<Destination.Arrival>> byPartition = new TreeMap<>();
    for (OutputFile file : manifest.files()) {
      byPartition
          .computeIfAbsent(file.partition(), partition -> new ArrayList<>())
          .add(
              new Destination.Arrival(
                  file.path(),
                  new Path(file.path()).getName(),
                  file.bytes(),
                  file.checksum(),
                  stageKey));
    }
    TableDefinition table = write.partitioned();
    if (table == null || write.mode() == Write.Mode.CREATE) {
      addUnstaged(write);
    }
    for (Map.Entry<String, List<Destination.Arrival>> partition : byPartition.entrySet()) {
      String name = partition.getKey();
      requireShortNames(name, write);
      Path directory =
          canonical(table == null ? write.location() + "/" + name : table.partitionLocation(name));
      Write.Mode mode = write.mode() == Write.Mode.CREATE ? Write.Mode.APPEND : write.mode();
      add(new Destination(directory, mode, partition.getValue(), true));
    }
    if (table != null) {
      catalogChanges.add(CatalogChange.Partitions.adding(table.key(), byPartition.keySet()));
    }
  }

  private static void requireShortNames(String partition, Write write) {
    for (String name : partition.split("/", -1)) {
      if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
        throw new UserException(
            "A partition of %s has a value that is too long: a directory's name may have %d bytes, and it would be %s"
                .formatted(write.target(), MAX_NAME_BYTES, name));
      }
    }
  }

  private void add(Destination destination) {
    destinations.merge(destination.directory(), destination, Destination::then);
  }

  private Path canonical(String location) throws IOException {
    return files.canonical(new Path(location));
  }

  /** Outer directories first. */
  Collection<Destination> destinations() {
    return destinations.values();
  }

  /** Every path whose present content goes to the trash, outer ones first. */
  SortedSet<Path> replaced() {
    SortedSet<Path> replaced = new TreeSet<>(removals);
    replaced.addAll(renames.values());
    for (Destination destination : destinations()) {
      if (destination.mode() != Write.Mode.APPEND) {
        replaced.add(destination.directory());
      }
    }
    return replaced;
  }

  /** The new path of each directory that is renamed. */
  Map<Path, Path> renames() {
    return renames;
  }

  List<CatalogChange> catalogChanges() {
    return catalogChanges;
  }

  Set<Path> paths() {
    Set<Path> paths = new HashSet<>(destinations.keySet());
    paths.addAll(replaced());
    paths.addAll(renames.keySet());
    return paths;
  }

  Scope pathScope() {
    return Scope.writing(paths().stream().map(Path::toString).toList());
  }

  /** The keys that are changed in more than their list of partitions. */
  Set<CatalogKey> redefined() {
    return catalogChanges.stream()
        .filter(change -> !(change instanceof CatalogChange.Partitions))
        .map(CatalogChange::key)
        .collect(Collectors.toSet());
  }

  /** Refuses what must not or cannot be done. It looks at the file system as it is now. */
  void check(ProtectedPaths guard) throws IOException {

    for (Path path : replaced()) {
      guard.requireReplaceable(path);
    }
    for (Map.Entry<Path, Path> rename : renames.entrySet()) {
      guard.requireReplaceable(rename.getKey());
      requireEmpty(rename.getValue());
    }
    for (Destination destination : destinations()) {
      Path directory = destination.directory();
      if (destination.marked()) {
        guard.requireChangeable(directory);
      }
      if (destination.marked() && files.status(directory).filter(FileStatus::isFile).isPresent()) {
        throw new UserException(directory + " is a file: name a directory to write to");
      }
      if (destination.mode() == Write.Mode.CREATE && !removals.contains(directory)) {
        requireEmpty(directory);
      }
    }
  }

  private void requireEmpty(Path directory) throws IOException {
    for (FileStatus entry : files.list(directory)) {
      if (!entry.getPath().getName().startsWith(WorkArea.PREFIX)) {
        throw new UserException(
            directory
                + " already exists and is not empty. Remove it or name another directory;"
                + " for --output, --overwrite replaces it");
      }
    }
  }
}

package io.nightjar.scheduler.publish;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.stages.graph.Fingerprint;
import io.nightjar.stages.manifest.LostOutputException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Builds a statement's new directories inside its fences, puts them on disk, and lists the renames
 * that will publish them. Nothing that a reader sees is changed, save that missing directories are
 * made. After a crash it can be done again, and finds the files that it had already gathered.
 */
final class Assembly {
  private static final String SUCCESS = "_SUCCESS";
  private static final String RENAMED = "renamed";

  private final DurableFiles files;
  private final WorkAreas areas;
  private final long order;
  private final Map<WorkArea, Path> fences = new HashMap<>();
  private final Set<Path> built = new HashSet<>();
  private final Set<Path> withdrawn = new HashSet<>();
  private final Map<Path, Move> placedWhole = new HashMap<>();

  /** The renames by the path that they change, so that each path is missing for only a moment. */
  private final SortedMap<Path, List<Move>> moves = new TreeMap<>();

  /** Named by content, so that what an earlier plan of the statement gathered is never mixed in. */
  private final String newFolder;

  private Assembly(DurableFiles files, WorkAreas areas, Effects effects, long order) {
    newFolder =
        "new-" + Fingerprint.of(effects.destinations().stream().map(Destination::content).toList());
    this.files = files;
    this.areas = areas;
    this.order = order;
  }

  /** The caller holds the lock of this order on every path of the effects. */
  static List<Move> assemble(DurableFiles files, WorkAreas areas, Effects effects, long order)
      throws IOException {
    Assembly assembly = new Assembly(files, areas, effects, order);
    for (Path path : effects.replaced()) {
      assembly.withdraw(path);
    }
    for (Map.Entry<Path, Path> rename : effects.renames().entrySet()) {
      assembly.rename(rename.getKey(), rename.getValue());
    }
    for (Destination destination : effects.destinations()) {
      assembly.build(destination);
    }
    for (Path directory : assembly.built) {
      files.syncDirectory(directory);
    }
    return assembly.moves.values().stream().flatMap(List::stream).toList();
  }

  private void withdraw(Path path) throws IOException {
    if (around(path, withdrawn).isEmpty() && files.exists(path)) {
      String slot = WorkArea.REPLACED + "/" + withdrawn.size();
      withdrawn.add(path);
      add(path, new Move(Move.Direction.WITHDRAW, areas.around(path), slot, path));
    }
  }

  private void rename(Path source, Path target) throws IOException {
    if (files.exists(source)) {
      WorkArea area = areas.around(source);
      String slot = RENAMED + "/" + Fingerprint.of(source.toString());
      add(target, new Move(Move.Direction.WITHDRAW, area, slot, source));
      add(target, new Move(Move.Direction.PLACE, area, slot, target));
    }
  }

  private void build(Destination destination) throws IOException {
    Path directory = destination.directory();
    Optional<Path> cleared = around(directory, withdrawn);
    Optional<Path> outer = around(directory, placedWhole.keySet());
    if (cleared.isEmpty() && outer.isEmpty()) {
      if (!destination.marked()) {
        files.makeUsersDirectory(directory);
        return;
      } else if (files.exists(directory)) {
        addFiles(destination);
        return;
      }
    }
    Path top = outer.or(() -> cleared).orElse(directory);
    Move whole = placedWhole.get(top);
    if (whole == null) {
      whole = new Move(Move.Direction.PLACE, areas.around(top), slot(top), top);
      placedWhole.put(top, whole);
      add(top, whole);
    }
    String below = directory.toString().substring(top.toString().length());
    Path tree = gather(destination, whole.area(), whole.slot() + below);
    if (cleared.isPresent()
        && files.status(directory).filter(FileStatus::isDirectory).isPresent()) {
      files.copyAccess(directory, tree);
    }
  }

  /** A directory that stays gets its new files one by one, and its marker last. */
  private void addFiles(Destination destination) throws IOException {
    Path directory = destination.directory();
    WorkArea area = areas.around(directory);
    String slot = slot(directory);
    gather(destination, area, slot);
    List<String> names = new ArrayList<>();
    destination.arrivals().forEach(arrival -> names.add(arrival.name()));
    if (!files.exists(new Path(directory, SUCCESS))) {
      names.add(SUCCESS);
    }
    for (String name : names) {
      Path target = DurableFiles.child(directory, name);
      add(directory, new Move(Move.Direction.PLACE, area, slot + "/" + name, target));
    }
  }

  /** It ends in the directory's own name, so one that is not allowed fails before any promise. */
  private String slot(Path directory) {
    return newFolder + "/" + Fingerprint.of(directory.getParent()) + "/" + directory.getName();
  }

  private Path gather(Destination destination, WorkArea area, String slot) throws IOException {
    Path tree = makeInFence(area, slot);
    for (Destination.Arrival arrival : destination.arrivals()) {
      Path target = DurableFiles.child(tree, arrival.name());
      if (!files.exists(target)) {
        fetch(arrival, target, area);
      }
    }
    if (destination.marked() && !files.exists(new Path(tree, SUCCESS))) {
      files.writeUnsynced(new Path(tree, SUCCESS), new byte[0]);
    }
    return tree;
  }

  private void fetch(Destination.Arrival arrival, Path target, WorkArea area) throws IOException {
    Path source = new Path(arrival.source());
    boolean staged = !arrival.stageKey().isEmpty();
    if (files.status(source).filter(file -> file.getLen() == arrival.bytes()).isEmpty()) {
      throw staged
          ? new LostOutputException(
              arrival.stageKey(), arrival.source(), "is missing or cut short", null)
          : new FileNotFoundException(source + " was changed while it was being loaded");
    }
    if (staged && files.onOneDevice(source, target.getParent())) {
      files.rename(source, target);
    } else {
      Path copy = new Path(fence(area), "copy-" + Tokens.next());
      files.copy(source, copy);
      files.rename(copy, target);
    }
  }

  /** A rename that is promised must not fail, so what could stop it is looked for now. */
  private void add(Path changed, Move move) throws IOException {
    Path parent = move.outside().getParent();
    List<Move> planned = moves.computeIfAbsent(changed, path -> new ArrayList<>());
    if (planned.isEmpty()
        || !planned.get(planned.size() - 1).outside().getParent().equals(parent)) {
      files.makeUsersDirectory(parent);
      requireMovable(parent, move.area());
    }
    if (move.direction() == Move.Direction.WITHDRAW) {
      makeInFence(move.area(), new Path(move.slot()).getParent().toString());
      if (files.status(move.outside()).filter(FileStatus::isDirectory).isPresent()) {
        requireMovable(move.outside(), move.area());
      }
    }
    planned.add(move);
  }

  private void requireMovable(Path directory, WorkArea area) throws IOException {
    if (!files.isWritable(directory)) {
      throw new UserException("You have no permission to change " + directory);
    } else if (!files.onOneDevice(directory, area.directory())) {
      throw new UserException(
          directory
              + " is a mount point or an encryption zone, or lies across one, so nothing can be"
              + " renamed to or from it. Name a directory inside it");
    }
  }

  private Path makeInFence(WorkArea area, String slot) throws IOException {
    Path directory = DurableFiles.child(fence(area), slot);
    if (!built.contains(directory)) {
      files.makeDirectories(directory);
      for (Path made = directory; !made.equals(area.directory()); made = made.getParent()) {
        built.add(made);
      }
    }
    return directory;
  }

  private Path fence(WorkArea area) throws IOException {
    Path fence = fences.get(area);
    if (fence == null) {
      fence = area.seizeOrMakeFence(files, order);
      fences.put(area, fence);
    }
    return fence;
  }

  /** The one of some paths that is, or holds, a path. */
  private static Optional<Path> around(Path path, Set<Path> candidates) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent)
        .filter(candidates::contains)
        .findFirst();
  }
}

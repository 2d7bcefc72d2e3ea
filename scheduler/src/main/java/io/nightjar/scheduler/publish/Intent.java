package io.nightjar.scheduler.publish;

import static java.util.Objects.requireNonNull;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Json;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Node;
import io.nightjar.scheduler.zookeeper.Tree;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * The promise that a statement's renames will be made. The statement counts as published once this
 * is in ZooKeeper; whoever next locks any of its scope makes the renames that are left.
 *
 * @param token the statement's
 * @param area holds the list of renames in its fence, in the file named {@code plan}
 */
record Intent(String token, String runId, Scope scope, WorkArea area, String plan) {
  private static final int VERSION = 1;

  /** Stores the renames, and gives the intent that points to them. */
  static Intent prepare(
      DurableFiles files, String token, String runId, Scope scope, List<Move> moves, long order)
      throws IOException {
    WorkArea area = moves.get(0).area();
    String plan = "plan-" + Tokens.next() + ".json";
    JsonObject json =
        new JsonObject()
            .with("version", VERSION)
            .with("moves", moves.stream().map(Move::toJson).toList());
    files.write(new Path(area.seizeOrMakeFence(files, order), plan), json.toBytes());
    return new Intent(token, runId, scope.bounded(), area, plan);
  }

  static Optional<Intent> read(Coordinator coordinator, String token) throws IOException {
    Optional<Node> node = coordinator.read(node(token));
    if (node.isEmpty()) {
      return Optional.empty();
    }
    JsonObject json = Json.parse(node.get().data());
    return Optional.of(
        new Intent(
            token,
            json.text("run"),
            Scope.fromJson(json),
            new WorkArea(new Path(json.text("area"))),
            json.text("plan")));
  }

  Change creation() throws IOException {
    JsonObject json =
        scope
            .toJson()
            .with("run", runId)
            .with("area", area.directory().toString())
            .with("plan", plan);
    return Change.create(node(token), Json.print(json));
  }

  /** Makes the renames that are left, under a lock that covers the scope, and ends the intent. */
  void fulfil(Coordinator coordinator, DurableFiles files, ScopeLock lock) throws IOException {
    try {
      rename(files, lock.order());
    } catch (IOException e) {
      lock.requireHeld();
      throw new IOException(
          "Run %s has published files that cannot be moved into place from %s: %s. If they never can be, give them up with `nightjar clean --abandon %s`"
              .formatted(runId, area.directory(), Ending.describe(e), token),
          e);
    }
    // With its fence taken away, a holder sees nothing left to do; but then its lock is gone too.
    coordinator.ensure(lock.stillHeld(), removal());
    if (coordinator.exists(node(token))) {
      throw new LockLostException();
    }
  }

  Change removal() {
    return Change.delete(node(token));
  }

  private void rename(DurableFiles files, long order) throws IOException {
    Path planFile = new Path(seize(files, area, order), plan);
    JsonObject json =
        JsonObject.parse(
            files.read(planFile).orElseThrow(() -> new IOException(planFile + " is missing")));
    Json.requireVersion(json, VERSION, planFile.toString());
    List<Move> moves = json.list("moves", Move::fromJson);
    Map<WorkArea, Path> fences = new HashMap<>();
    for (Move move : moves) {
      if (!fences.containsKey(move.area())) {
        fences.put(move.area(), seize(files, move.area(), order));
      }
    }
    Set<Path> changed = new LinkedHashSet<>();
    for (Move move : moves) {
      Path fence = requireNonNull(fences.get(move.area()));
      move.apply(files, fence);
      changed.add(move.outside().getParent());
      changed.add(DurableFiles.child(fence, move.slot()).getParent());
    }
    for (Path directory : changed) {
      if (files.exists(directory)) {
        files.syncDirectory(directory);
      }
    }
  }

  private static Path seize(DurableFiles files, WorkArea area, long order) throws IOException {
    return area.seizeFence(files, order)
        .orElseThrow(() -> new IOException(area.directory() + " is missing"));
  }

  private static String node(String token) {
    return Tree.INTENTS + "/" + token;
  }
}

package io.nightjar.scheduler.publish;

import io.nightjar.catalog.CatalogKey;
import io.nightjar.compiler.statement.Command;
import io.nightjar.compiler.statement.Write;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Trash;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.stages.manifest.Manifest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One statement's way from staged files to its effect: build, sync, journal, swap. The journal's
 * transaction also changes the catalog, and is the moment at which the statement takes effect.
 */
public final class Publication {
  /** Far longer than anybody takes between reading a definition's name and its file. */
  private static final Duration SUPERSEDED_RETENTION = Duration.ofDays(1);

  private final Publisher publisher;
  private final PinnedInputs inputs;
  private final String token;
  private final WorkAreas areas;
  private final Effects outline;
  private final Effects effects;

  /** The parts that all publications of a statement share. */
  public record Publisher(
      Coordinator coordinator,
      DurableFiles files,
      CatalogStore catalog,
      ProtectedPaths guard,
      Trash trash) {}

  /** Records the statement as published, in one transaction with the given changes. */
  public interface Journal {
    /** Returns false if a condition of the changes did not hold. */
    boolean commit(List<Change> changes) throws IOException;
  }

  /** The scratch directory is the statement's own, and is named by its token. */
  public Publication(
      Publisher publisher, Command.Publish command, PinnedInputs inputs, Path scratch)
      throws IOException {
    this.publisher = publisher;

    this.inputs = inputs;
    token = scratch.getName();
    effects = new Effects(publisher.files(), command, token);
    outline = new Effects(publisher.files(), command, token);
    for (Write write : command.writes()) {
      outline.addUnstaged(write);
    }
    areas = new WorkAreas(publisher.files(), scratch, outline.paths());
  }

  /** The paths that the statement names. It may in the end change only some partitions of them. */
  public Scope targets() {
    return outline.pathScope();
  }

  /** Refuses, before any work is done, what would be refused after it. */
  public void checkTargets() throws IOException {
    outline.check(publisher.guard());
  }

  /** Where the attempts at a write's last stage go: on its target's own file system. */
  public Path stagingDirectory(Write write) throws IOException {
    return areas.around(publisher.files().canonical(new Path(write.location()))).directory();
  }

  /** Takes the finished files of the next write, in the command's order. */
  public void stage(Write write, String stageKey, Manifest manifest) throws IOException {
    effects.addStaged(write, stageKey, manifest);
  }

  /** What must be locked to publish. Writers of different partitions share their table's key. */
  public Scope scope() {
    Set<CatalogKey> keys = new HashSet<>(inputs.catalog().keys());
    effects.catalogChanges().forEach(change -> keys.add(change.key()));
    return effects
        .pathScope()
        .plus(Scope.reading(keys.stream().map(Scope::nameOf).toList()))
        .plus(Scope.writing(effects.redefined().stream().map(Scope::nameOf).toList()));
  }

  /**
   * Publishes, under a lock that covers the scope. If this throws, the journal says whether the
   * statement has taken effect.
   *
   * @return false if another run has changed what the statement was planned from
   */
  public boolean publish(ScopeLock lock, String runId, Journal journal) throws IOException {
    DurableFiles files = publisher.files();
    if (!isCurrent()) {
      return false;
    }
    effects.check(publisher.guard());
    List<Move> moves = Assembly.assemble(files, areas, effects, lock.order());
    Intent intent =
        moves.isEmpty()
            ? null
            : Intent.prepare(files, token, runId, effects.pathScope(), moves, lock.order());
    CatalogStore.Update update = publisher.catalog().prepare(effects.catalogChanges());
    while (!journal.commit(transaction(lock, update, intent))) {
      // Either the lock is gone, or a writer of other partitions changed the table first.
      lock.requireHeld();
      if (!isCurrent()) {
        return false;
      }
      update = publisher.catalog().prepare(effects.catalogChanges());
    }
    if (intent != null) {
      intent.fulfil(publisher.coordinator(), files, lock);
    }
    for (Path file : update.superseded()) {
      Threads.attempt(() -> publisher.trash().deleteLater(file, SUPERSEDED_RETENTION));
    }
    return true;
  }

  private boolean isCurrent() throws IOException {
    Scope written = effects.pathScope();
    boolean readsTarget = inputs.listed(publisher.files()).conflictsWith(targets());
    Set<CatalogKey> redefined = effects.redefined();
    return inputs.catalog().isCurrent(key -> readsTarget || redefined.contains(key))
        && !(readsTarget && inputs.changedWithin(publisher.files(), written));
  }

  private static List<Change> transaction(
      ScopeLock lock, CatalogStore.Update update, @Nullable Intent intent) throws IOException {
    List<Change> changes = new ArrayList<>(update.changes());
    changes.add(lock.stillHeld());
    if (intent != null) {
      changes.add(intent.creation());
    }
    return changes;
  }
}

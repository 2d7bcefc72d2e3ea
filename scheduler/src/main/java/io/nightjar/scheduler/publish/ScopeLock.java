package io.nightjar.scheduler.publish;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.storage.Json;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Node;
import io.nightjar.scheduler.zookeeper.Tree;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A place in the queue for a scope, which dies with its session. A process has one at a time, for
 * all that it needs, and waits only for earlier ones; so there is no deadlock.
 */
public final class ScopeLock implements Closeable {
  private final Coordinator coordinator;
  private final String node;
  private final Scope scope;
  private final long order;

  /** Told each time that a waiter finds the way still blocked. It throws to stop waiting. */
  public interface Patience {
    void blockedBy(String runId);
  }

  private ScopeLock(Coordinator coordinator, String node, Scope scope, long order) {
    this.coordinator = coordinator;
    this.node = node;
    this.scope = scope;
    this.order = order;
  }

  /** Only a run's present owner can queue, so a deposed one's place is before its successor's. */
  static ScopeLock acquire(
      Coordinator coordinator, RunJournal journal, Scope wanted, Patience patience)
      throws IOException {
    Scope scope = wanted.bounded();
    String node = Tree.LOCKS + "/" + Tokens.next();
    String data = Json.print(scope.toJson().with("run", journal.id()));
    journal.lease().commit(List.of(Change.createEphemeral(node, data)));
    long order = coordinator.read(node).orElseThrow(LockLostException::new).created();
    ScopeLock lock = new ScopeLock(coordinator, node, scope, order);
    try {
      lock.awaitTurn(patience);
      return lock;
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  private void awaitTurn(Patience patience) throws IOException {
    for (String name : coordinator.children(Tree.LOCKS)) {
      String other = Tree.LOCKS + "/" + name;
      Optional<Node> earlier = coordinator.read(other).filter(lock -> lock.created() < order);
      if (earlier.isPresent()) {
        JsonObject json = Json.parse(earlier.get().data());
        while (scope.conflictsWith(Scope.fromJson(json)) && coordinator.exists(other)) {
          patience.blockedBy(json.text("run"));
          coordinator.awaitRemoval(other);
        }
      }
    }
    requireHeld();
  }

  public Scope scope() {
    return scope;
  }

  /** Greater for every later lock. */
  long order() {
    return order;
  }

  /** The condition that a transaction needs in order to rely on this lock. */
  Change stillHeld() {
    return Change.requireExists(node);
  }

  /** A lock that is held now has been held all along, as its name is never used again. */
  public void requireHeld() throws IOException {
    if (coordinator.readLatest(node).isEmpty()) {
      throw new LockLostException();
    }
  }

  @Override
  public void close() throws IOException {
    coordinator.ensure(Change.delete(node));
  }
}

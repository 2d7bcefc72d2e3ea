package io.nightjar.scheduler.journal;

import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Node;
import io.nightjar.scheduler.zookeeper.Outcome;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One process's ownership of a run, through which all its writes to ZooKeeper go. */
public final class Lease implements Closeable {
  private final Coordinator coordinator;
  private final String runId;
  private final RunNodes nodes;
  private final String owner;
  private int writes;
  private boolean over;

  private Lease(Coordinator coordinator, String runId, RunNodes nodes, String owner) {
    this.coordinator = coordinator;
    this.runId = runId;
    this.nodes = nodes;
    this.owner = owner;
  }

  /** Begins a new epoch, and the run's znodes if it has none, unless the run has a live owner. */
  static Optional<Lease> tryAcquire(Coordinator coordinator, String runId, RunNodes nodes)
      throws IOException {
    List<String> children = coordinator.children(nodes.run());
    if (children.contains(RunNodes.LEASE)) {
      return Optional.empty();
    }
    List<Change> takeover = new ArrayList<>();
    if (children.isEmpty()) {
      takeover.add(Change.create(nodes.run(), ""));
      takeover.add(Change.create(nodes.statements(), ""));
    }
    for (String child : children) {
      if (child.startsWith(RunNodes.OWNER_PREFIX)) {
        takeover.add(Change.delete(nodes.run() + "/" + child));
      }
    }
    String owner = nodes.owner(Tokens.next());
    takeover.add(Change.create(owner, ""));
    takeover.add(Change.createEphemeral(nodes.lease(), ""));
    coordinator.ensure(takeover.toArray(Change[]::new));
    return coordinator.exists(owner)
        ? Optional.of(new Lease(coordinator, runId, nodes, owner))
        : Optional.empty();
  }

  /**
   * Makes changes exactly once, and only in this epoch. The owner's node names the last write, so
   * after a broken connection it shows whether this one took effect.
   *
   * @return false if a condition of the changes did not hold
   */
  public synchronized boolean commit(List<Change> changes) throws IOException {
    String writeId = Tokens.next();
    List<Change> transaction = new ArrayList<>(List.of(Change.set(owner, writeId, writes)));
    transaction.addAll(changes);
    if (over) {
      throw new OwnershipLostException(runId);
    }
    Outcome outcome = coordinator.commit(transaction);
    while (outcome == Outcome.UNKNOWN) {
      outcome = coordinator.commit(transaction);
    }
    if (outcome == Outcome.REFUSED) {
      Node last = requireOwner();
      if (last.version() == writes) {
        return false;
      } else if (!last.data().equals(writeId)) {
        // An earlier write took effect although it threw. Only a new epoch reads the journal again.
        throw new OwnershipLostException(runId);
      }
    }
    writes++;
    return true;
  }

  private Node requireOwner() throws IOException {
    return coordinator.read(owner).orElseThrow(() -> new OwnershipLostException(runId));
  }

  /** Ties the lease to the present session, if an outage has ended the last one. */
  public synchronized void renew() throws IOException {
    while (!over) {
      Optional<Node> lease = coordinator.read(nodes.lease());
      if (lease.isPresent() && lease.get().session() == coordinator.session()) {
        requireOwner();
        return;
      }
      List<Change> changes = new ArrayList<>();
      lease.ifPresent(stale -> changes.add(Change.delete(nodes.lease())));
      changes.add(Change.createEphemeral(nodes.lease(), ""));
      commit(changes);
    }
  }

  /** Removes the run's last znodes, once it has no statements. */
  synchronized void removeRun() throws IOException {
    while (coordinator.exists(owner)) {
      List<Change> removal = new ArrayList<>(List.of(Change.requireExists(owner)));
      for (String child : coordinator.children(nodes.run())) {
        removal.add(Change.delete(nodes.run() + "/" + child));
      }
      removal.add(Change.delete(nodes.run()));
      if (coordinator.commit(removal) == Outcome.DONE) {
        break;
      }
    }
    over = true;
  }

  /** Lets others take the run. */
  @Override
  public synchronized void close() throws IOException {
    if (!over) {
      over = true;
      coordinator.ensure(Change.requireExists(owner), Change.delete(nodes.lease()));
    }
  }
}

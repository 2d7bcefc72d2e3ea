package io.nightjar.scheduler.journal;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.storage.Json;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Node;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The state of a run that this process owns. Each change is in ZooKeeper before it shows here. Any
 * call may throw {@link OwnershipLostException}.
 */
public final class RunJournal implements Closeable {
  private static final int REMOVALS_PER_TRANSACTION = 500;

  private final Coordinator coordinator;
  private final History history;
  private final Lease lease;
  private final RunNodes nodes;
  private final String id;
  private final List<StatementRecord> statements;
  private RunRecord record;

  RunJournal(Coordinator coordinator, History history, Lease lease, RunNodes nodes, RunView run) {
    this.coordinator = coordinator;
    this.history = history;
    this.lease = lease;
    this.nodes = nodes;
    id = run.id();
    record = run.record();
    statements = new ArrayList<>(run.statements());
  }

  public String id() {
    return id;
  }

  public Lease lease() {
    return lease;
  }

  public synchronized RunRecord record() {
    return record;
  }

  public synchronized RunView view() {
    return new RunView(id, record, true, List.copyOf(statements));
  }

  public synchronized Optional<StatementRecord> statement(int index) {
    return index < statements.size() ? Optional.of(statements.get(index)) : Optional.empty();
  }

  public boolean isCancelRequested() throws IOException {
    return coordinator.exists(nodes.cancel());
  }

  public void requestCancel() throws IOException {
    lease.commit(List.of(Change.create(nodes.cancel(), "")));
  }

  public void clearCancelRequest() throws IOException {
    if (isCancelRequested()) {
      lease.commit(List.of(Change.delete(nodes.cancel())));
    }
  }

  /** Notes that a standby takes the run, and gives how many did since it last got any further. */
  public synchronized int countAdoption() throws IOException {
    int progress = view().statementsDone();
    for (StatementRecord statement : statements) {
      for (StageRecord stage : statement.stages()) {
        progress += stage.state() == StageRecord.State.SUCCEEDED ? 1 : 0;
      }
    }
    Optional<Node> node = coordinator.read(nodes.adoptions());
    int earlier = 0;
    if (node.isPresent()) {
      JsonObject json = Json.parse(node.get().data());
      earlier = json.number("progress") == progress ? json.number("count") : 0;
    }
    String data =
        Json.print(new JsonObject().with("progress", progress).with("count", earlier + 1));
    write(
        List.of(
            node.isPresent()
                ? Change.set(nodes.adoptions(), data)
                : Change.create(nodes.adoptions(), data)));
    return earlier;
  }

  public void forgetAdoptions() throws IOException {
    if (coordinator.exists(nodes.adoptions())) {
      write(List.of(Change.delete(nodes.adoptions())));
    }
  }

  public synchronized void update(RunRecord newRecord) throws IOException {
    write(List.of(Change.set(nodes.run(), Json.print(newRecord.toJson()))));
    record = newRecord;
  }

  /**
   * Records the next statement, or the progress of the last, in one transaction with other changes.
   *
   * @return false if a condition of those changes did not hold
   */
  public synchronized boolean putStatement(
      int index, StatementRecord statement, List<Change> alongside) throws IOException {
    List<Change> changes = new ArrayList<>(alongside);
    boolean isNew = index == statements.size();
    String data = Json.print(statement.withStages(List.of()).toJson());
    String node = nodes.statement(index);
    changes.add(isNew ? Change.create(node, data) : Change.set(node, data));
    if (!lease.commit(changes)) {
      return false;
    }
    if (isNew) {
      statements.add(statement);
    } else {
      statements.set(index, statement.withStages(statements.get(index).stages()));
    }
    return true;
  }

  public synchronized void putStage(int index, StageRecord stage) throws IOException {
    StatementRecord statement = statements.get(index);
    List<StageRecord> stages = new ArrayList<>(statement.stages());
    int position = statement.stage(stage.id()).map(stages::indexOf).orElse(-1);
    String node = nodes.stage(index, stage.id());
    String data = Json.print(stage.toJson());
    if (position < 0) {
      write(List.of(Change.create(node, data)));
      stages.add(stage);
    } else {
      write(List.of(Change.set(node, data)));
      stages.set(position, stage);
    }
    statements.set(index, statement.withStages(stages));
  }

  /** Notes that a stage's output is lost, so that it runs again. */
  public synchronized void failStage(int index, String id) throws IOException {
    Optional<StageRecord> stage = statement(index).flatMap(statement -> statement.stage(id));
    if (stage.isPresent()) {
      putStage(index, stage.get().failed());
    }
  }

  /** Forgets all statements but the first so many. */
  public synchronized void truncate(int kept) throws IOException {
    removeStatementNodes(kept);
    if (kept < record.inherited()) {
      update(record.inheriting(record.directory(), record.generation(), kept));
    }
    statements.subList(Math.min(kept, statements.size()), statements.size()).clear();
  }

  /** Writes the permanent record of a run that is marked as retired. */
  public synchronized void archive() throws IOException {
    history.add(view());
  }

  /** Removes the run from ZooKeeper. It must be archived, or never have been recorded. */
  public synchronized void remove() throws IOException {
    removeStatementNodes(0);
    lease.removeRun();
  }

  /** The last go first, so that a crash leaves no gap. */
  private void removeStatementNodes(int kept) throws IOException {
    List<Integer> indexes =
        coordinator.children(nodes.statements()).stream()
            .map(Integer::valueOf)
            .filter(index -> index >= kept)
            .sorted(Comparator.reverseOrder())
            .toList();
    List<Change> removals = new ArrayList<>();
    for (int index : indexes) {
      for (String stage : coordinator.children(nodes.statement(index))) {
        removals.add(Change.delete(nodes.stage(index, stage)));
      }
      removals.add(Change.delete(nodes.statement(index)));
    }
    for (int from = 0; from < removals.size(); from += REMOVALS_PER_TRANSACTION) {
      write(removals.subList(from, Math.min(removals.size(), from + REMOVALS_PER_TRANSACTION)));
    }
  }

  private void write(List<Change> changes) throws IOException {
    if (!lease.commit(changes)) {
      throw new IOException("The znodes of run " + id + " were changed from outside Nightjar");
    }
  }

  @Override
  public void close() throws IOException {
    lease.close();
  }
}

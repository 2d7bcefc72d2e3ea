package io.nightjar.scheduler.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Json;
import io.nightjar.scheduler.storage.StateLayout;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Coordinators;
import io.nightjar.scheduler.zookeeper.Node;
import io.nightjar.scheduler.zookeeper.Tree;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;

/** One user's runs: the open ones in ZooKeeper, and the rest in history. */
public final class Runs {
  private final Coordinator coordinator;
  private final History history;
  private final Path directories;
  private final Clock clock;
  private final String open;
  private final String standbys;

  public Runs(
      Coordinator coordinator, DurableFiles files, StateLayout layout, String user, Clock clock)
      throws IOException {
    this.coordinator = coordinator;
    this.clock = clock;
    history = new History(files, layout.history());
    directories = layout.runs();
    String home = Tree.RUNS + "/" + Coordinators.nodeName(user);
    open = home + "/open";
    standbys = home + "/standbys";
    if (!coordinator.exists(home)) {
      coordinator.ensure(
          Change.create(home, ""), Change.create(open, ""), Change.create(standbys, ""));
    }
  }

  public Optional<RunView> find(String id) throws IOException {
    RunNodes nodes = nodes(id);
    while (true) {
      // In this order, a run that ends meanwhile is never taken for an interrupted one.
      boolean owned = coordinator.readLatest(nodes.lease()).isPresent();
      Optional<Node> before = coordinator.read(nodes.run());
      if (before.isEmpty() || before.get().data().isEmpty()) {
        return history.latest(id);
      }
      RunRecord record = RunRecord.fromJson(Json.parse(before.get().data()));
      List<StatementRecord> statements = readStatements(id, record);
      Optional<RunView> archived =
          record.retired() ? history.read(id, record.generation()) : Optional.empty();
      if (archived.isPresent()) {
        return archived;
      } else if (coordinator.read(nodes.run()).map(Node::data).equals(before.map(Node::data))) {
        return Optional.of(new RunView(id, record, owned || isOwned(id), statements));
      }
    }
  }

  public RunView require(String id) throws IOException {
    return find(id)
        .orElseThrow(
            () -> new UserException("There is no run " + id + ": `nightjar runs` lists them"));
  }

  private List<StatementRecord> readStatements(String id, RunRecord record) throws IOException {
    List<StatementRecord> statements = new ArrayList<>();
    if (record.inherited() > 0) {
      statements.addAll(
          history
              .read(id, record.generation() - 1)
              .orElseThrow(() -> new IOException("The history of run " + id + " is missing"))
              .statements()
              .subList(0, record.inherited()));
    }
    RunNodes nodes = nodes(id);
    while (true) {
      int index = statements.size();
      Optional<Node> statement = coordinator.read(nodes.statement(index));
      if (statement.isEmpty()) {
        return statements;
      }
      Map<Long, StageRecord> stages = new TreeMap<>();
      for (String name : coordinator.children(nodes.statement(index))) {
        Optional<Node> stage = coordinator.read(nodes.stage(index, name));
        if (stage.isPresent()) {
          stages.put(stage.get().created(), StageRecord.fromJson(Json.parse(stage.get().data())));
        }
      }
      statements.add(
          StatementRecord.fromJson(Json.parse(statement.get().data()))
              .withStages(List.copyOf(stages.values())));
    }
  }

  /**
   * Takes ownership of an id, known or not, unless it has a live owner. History is read only after
   * that, so a run that has just ended cannot be mistaken for a new one.
   */
  public Optional<RunJournal> tryClaim(String id) throws IOException {
    Optional<Lease> lease = Lease.tryAcquire(coordinator, id, nodes(id));
    if (lease.isEmpty()) {
      return Optional.empty();
    }
    try {
      return Optional.of(new RunJournal(coordinator, history, lease.get(), nodes(id), load(id)));
    } catch (IOException | RuntimeException e) {
      lease.get().close();
      throw e;
    }
  }

  private RunView load(String id) throws IOException {
    if (isRecorded(id)) {
      return require(id);
    }
    String directory =
        new Path(directories, Coordinators.nodeName(id) + "-" + Tokens.next()).toString();
    Optional<RunView> past = history.latest(id);
    if (past.isEmpty()) {
      Instant now = clock.instant();
      RunRecord record =
          new RunRecord(
              RunState.QUEUED, Ending.SUCCESS, now, now, directory, "", "", 0, 0, 0, false);
      return new RunView(id, record, true, List.of());
    }
    RunRecord record = past.get().record();
    int done = past.get().statementsDone();
    return new RunView(
        id,
        record.inheriting(directory, record.generation() + 1, done),
        true,
        past.get().statements().subList(0, done));
  }

  /** Whether ZooKeeper holds the run's record. A claim alone does not write one. */
  public boolean isRecorded(String id) throws IOException {
    return coordinator.read(nodes(id).run()).filter(node -> !node.data().isEmpty()).isPresent();
  }

  /** The record of an open run, without its statements. */
  public Optional<RunRecord> openRecord(String id) throws IOException {
    String data = coordinator.read(nodes(id).run()).map(Node::data).orElse("");
    return data.isEmpty() ? Optional.empty() : Optional.of(RunRecord.fromJson(Json.parse(data)));
  }

  public boolean isOwned(String id) throws IOException {
    return coordinator.exists(nodes(id).lease());
  }

  /** Waits until the run has no owner, or for a moment. */
  public void awaitRelease(String id) throws IOException {
    coordinator.awaitRemoval(nodes(id).lease());
  }

  public void requestCancel(String id) throws IOException {
    coordinator.ensure(Change.create(nodes(id).cancel(), ""));
  }

  public List<String> openIds() throws IOException {
    return coordinator.children(open).stream().map(name -> URLDecoder.decode(name, UTF_8)).toList();
  }

  /** Every open run and the latest of the others, newest first. */
  public List<RunView> list(int limit) throws IOException {
    Set<String> ids = new LinkedHashSet<>(openIds());
    ids.addAll(history.recentIds(limit));
    List<RunView> runs = new ArrayList<>();
    for (String id : ids) {
      find(id).ifPresent(runs::add);
    }
    runs.sort(Comparator.comparing((RunView run) -> run.record().submitted()).reversed());
    return runs;
  }

  /** Shows that a standby scheduler lives, for as long as this is called in each session. */
  public void announceStandby(String name) throws IOException {
    if (!coordinator.exists(standbys + "/" + name)) {
      coordinator.ensure(Change.createEphemeral(standbys + "/" + name, ""));
    }
  }

  public void withdrawStandby(String name) throws IOException {
    coordinator.ensure(Change.delete(standbys + "/" + name));
  }

  public boolean hasStandby() throws IOException {
    return !coordinator.children(standbys).isEmpty();
  }

  private RunNodes nodes(String id) {
    return new RunNodes(open + "/" + Coordinators.nodeName(id));
  }
}

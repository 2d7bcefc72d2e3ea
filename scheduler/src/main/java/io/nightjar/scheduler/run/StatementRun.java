package io.nightjar.scheduler.run;

import static java.util.Objects.requireNonNull;

import io.nightjar.catalog.FileListing;
import io.nightjar.compiler.parse.ScriptStatement;
import io.nightjar.compiler.statement.Command;
import io.nightjar.compiler.statement.DirectoryChange;
import io.nightjar.compiler.statement.OutputDirectory;
import io.nightjar.compiler.statement.Summarizing;
import io.nightjar.compiler.statement.Write;
import io.nightjar.runtime.error.Denials;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.journal.Target;
import io.nightjar.scheduler.publish.LockLostException;
import io.nightjar.scheduler.publish.Locks;
import io.nightjar.scheduler.publish.PinnedCatalog;
import io.nightjar.scheduler.publish.PinnedInputs;
import io.nightjar.scheduler.publish.ProtectedPaths;
import io.nightjar.scheduler.publish.Publication;
import io.nightjar.scheduler.publish.Scope;
import io.nightjar.scheduler.publish.ScopeLock;
import io.nightjar.scheduler.statistics.StatementExperience;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.stages.manifest.LostOutputException;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Takes one statement from its text to its effect: pin, plan, run the stages, and print or publish.
 *
 * <p>It locks nothing while it plans and computes, unless another run gets in its way. It then
 * starts over with a lock on what was disturbed, so that no statement can be starved.
 */
final class StatementRun {
  private final OwnedRun run;
  private final DurableFiles files;
  private final int index;
  private final ScriptStatement statement;
  private final @Nullable OutputDirectory output;
  private final RowDelivery delivery;
  private final Placement placement;
  private final Locks locks;
  private final StatementRecord begun;
  private final Session session;
  private final Path scratch;
  private final Retries retries;
  private final StatementExperience experience;
  private Scope heldWhilePlanning = Scope.NONE;
  private Scope heldThroughout = Scope.NONE;
  private @Nullable ScopeLock lock;

  StatementRun(OwnedRun run, ScriptStep step, RowDelivery delivery) {
    this.run = run;
    this.delivery = delivery;
    files = run.services().files();
    index = step.index();
    statement = step.statement();
    output = step.output();
    placement = new Placement(run.services(), run.submission(), statement.state());
    locks = run.locks();
    begun =
        run.journal()
            .statement(index)
            .orElseGet(
                () -> step.begin(run.services().clock(), placement.settings().coefficients()));
    session = statement.state().session(begun.startMicros(), begun.randomSeed());
    scratch = run.scratch(begun);
    experience =
        new StatementExperience(
            placement.settings().hadoop(),
            run.services().layout().statistics(),
            scratch,
            run.journal().statement(index).isPresent());
    retries = new Retries(placement.settings(), run.log());
  }

  void run() throws IOException {
    while (true) {
      run.stop().check();
      try {
        if (run.journal().statement(index).filter(StatementRecord::isDone).isPresent()) {
          locks.settle(begun.token());
          return;
        } else if (attempt()) {
          return;
        }
      } catch (LockLostException e) {
        run.log().note(e.getMessage() + "; taking it again");
      } catch (GaveUpException e) {
        throw e;
      } catch (IOException e) {
        run.log().trace(e);
        if (e instanceof LostOutputException lost) {
          forget(lost.stageId());
        }
        run.stop().await(retries.afterFailure("Statement " + (index + 1), e));
      }
    }
  }

  /** False if the statement must be planned again. */
  private boolean attempt() throws IOException {
    try {
      hold(heldWhilePlanning.plus(heldThroughout));
      OptionalInt calm = locks.calm();
      PinnedInputs inputs =
          new PinnedInputs(
              new PinnedCatalog(run.services().catalog()),
              new FileListing(placement.settings().hadoop()));
      Command command;
      try {
        command = compile(inputs);
      } catch (UserException | IOException e) {
        // A directory may have seemed missing only because it was being swapped.
        if (!wasSteady(inputs.listed(files), calm)) {
          return false;
        }
        Denials.refuseIfDenied(e);
        throw e;
      }
      Scope read = inputs.listed(files);
      if (!wasSteady(read, calm)) {
        return false;
      }
      if (command instanceof Command.Summarize summarize) {
        return summarize(summarize.tables(), read);
      }
      return command instanceof Command.Publish publish
          ? publish(publish, inputs, calm)
          : print(command, read);
    } finally {
      release();
    }
  }

  private Command compile(PinnedInputs inputs) throws IOException {
    Command command =
        placement
            .compiler(inputs.catalog(), begun.coefficients())
            .knowing(experience)
            .compile(statement, session, output, inputs.listing());
    // Files are listed as the stages are first planned.
    if (command instanceof Command.PrintQuery query) {
      query.plan().stages(Map.of());
    } else if (command instanceof Command.Publish publish) {
      publish.writes().forEach(write -> write.plan().stages(Map.of()));
    }
    return command;
  }

  /** Whether no renames touched a scope since planning began. If unsure, the next try locks it. */
  private boolean wasSteady(Scope read, OptionalInt calmBefore) throws IOException {
    if (read.isEmpty() || (calmBefore.isPresent() && calmBefore.equals(locks.calm()))) {
      return true;
    } else if (lock != null && lock.scope().covers(read)) {
      lock.requireHeld();
      return true;
    }
    heldWhilePlanning = heldWhilePlanning.plus(read);
    return false;
  }

  private boolean print(Command command, Scope read) throws IOException {
    StoredResult result;
    if (command instanceof Command.PrintQuery query) {
      Optional<List<StageTask.Output>> outputs =
          runStages(graph(List.of(new StageGraph.Goal(query.plan(), "", this::makeScratch))), read);
      if (outputs.isEmpty()) {
        return false;
      }
      StageTask.Output last = outputs.get().get(0);
      result = new StoredResult.Exchange(query.fields(), session, last.key(), last.directory());
    } else if (command instanceof Command.PrintAnalysis analysis) {
      StageGraph graph =
          graph(List.of(new StageGraph.Goal(analysis.plan(), "", this::makeScratch)));
      if (runStages(graph, read).isEmpty()) {
        return false;
      }
      result = new StoredResult.Plan(analysis.plan().analyze(graph.manifests()));
    } else if (command instanceof Command.PrintRows rows) {
      result = new StoredResult.Rows(rows.fields(), session, rows.rows());
    } else {
      result = new StoredResult.Plan(((Command.PrintPlan) command).lines());
    }
    release();
    Path file = new Path(makeScratch(), ScratchFiles.RESULT_PREFIX + Tokens.next());
    files.writeUnsynced(file, result.encode());
    try {
      delivery.deliver(index, result);
    } catch (GaveUpException e) {
      if (e.getCause() instanceof LostOutputException lost) {
        forget(lost.stageId());
      }
      throw e;
    }
    return run.journal().putStatement(index, begun.passed(file.toString()), List.of());
  }

  private boolean summarize(List<Summarizing> tables, Scope read) throws IOException {
    List<StageGraph.Goal> goals = new ArrayList<>();
    tables.forEach(table -> goals.add(new StageGraph.Goal(table.plan(), "", this::makeScratch)));
    Optional<List<StageTask.Output>> outputs = runStages(graph(goals), read);
    for (int i = 0; outputs.isPresent() && i < tables.size(); i++) {
      experience.summaryFiles().replace(tables.get(i), outputs.get().get(i).manifest());
    }
    return outputs.isPresent() && run.journal().putStatement(index, begun.passed(""), List.of());
  }

  private boolean publish(Command.Publish command, PinnedInputs inputs, OptionalInt calm)
      throws IOException {
    if (command.equals(Command.NOTHING)) {
      return run.journal().putStatement(index, begun.passed(""), List.of());
    }
    Publication publication = new Publication(publisher(), command, inputs, scratch);
    Scope targets = publication.targets();
    try {
      publication.checkTargets();
    } catch (UserException e) {
      if (!wasSteady(Scope.reading(targets.writes()), calm)) {
        return false;
      }
      throw e;
    }
    begin();
    makeScratch();
    Scope used = inputs.listed(files).plus(targets);
    Optional<List<StageTask.Output>> staged = stageWrites(command.writes(), publication, used);
    if (staged.isEmpty()) {
      return false;
    }
    hold(publication.scope());
    List<Target> written = new ArrayList<>();
    for (int i = 0; i < command.writes().size(); i++) {
      Write write = command.writes().get(i);
      Manifest manifest = staged.get().get(i).manifest();
      long rows = manifest.files().stream().mapToLong(OutputFile::rows).sum();
      written.add(new Target(write.target(), write.location(), rows));
      Threads.attempt(() -> experience.summaryFiles().addWritten(write, manifest));
    }
    if (publication.publish(
        requireNonNull(lock),
        run.journal().id(),
        changes -> {
          run.stop().check();
          return run.journal().putStatement(index, begun.published(written), changes);
        })) {
      for (DirectoryChange change : command.directories()) {
        Threads.attempt(() -> experience.summaryFiles().follow(change));
      }
      return true;
    }
    run.log()
        .notice(
            "Another run has changed the target of statement "
                + (index + 1)
                + ": planning it anew");
    heldThroughout = heldThroughout.plus(used).plus(publication.scope());
    return false;
  }

  private Optional<List<StageTask.Output>> stageWrites(
      List<Write> writes, Publication publication, Scope used) throws IOException {
    List<StageGraph.Goal> goals = new ArrayList<>();
    for (Write write : writes) {
      String suffix = writes.size() == 1 ? "" : "-" + goals.size();
      goals.add(
          new StageGraph.Goal(write.plan(), suffix, () -> publication.stagingDirectory(write)));
    }
    Optional<List<StageTask.Output>> outputs = runStages(graph(goals), used);
    for (int i = 0; outputs.isPresent() && i < writes.size(); i++) {
      StageTask.Output staged = outputs.get().get(i);
      publication.stage(writes.get(i), staged.key(), staged.manifest());
    }
    return outputs;
  }

  private StageGraph graph(List<StageGraph.Goal> goals) {
    String heading = "statement " + (index + 1) + ": ";
    return new StageGraph(
        run,
        placement,
        index,
        this::makeScratch,
        goals,
        line -> run.observer().progress(heading + line + ", " + begun.summary()));
  }

  /** Empty if an input has changed. */
  private Optional<List<StageTask.Output>> runStages(StageGraph graph, Scope used)
      throws IOException {
    if (heldThroughout.isEmpty()) {
      release();
    }
    begin();

    experience.pin();
    try {
      List<StageTask.Output> outputs = graph.run();
      Threads.attempt(experience::save);
      return Optional.of(outputs);
    } catch (StageGraph.InputChangedException e) {
      if (!heldThroughout.isEmpty() && heldThroughout.covers(used)) {
        throw e; // No run of Nightjar did it, so a lock will not help.
      }
      run.log().notice("Planning statement " + (index + 1) + " anew: " + e.getMessage());
      heldThroughout = heldThroughout.plus(used);
      return Optional.empty();
    }
  }

  private Publication.Publisher publisher() throws IOException {
    Services services = run.services();
    ProtectedPaths guard =
        new ProtectedPaths(
            files,
            services.installation(),
            placement.layout(),
            placement.settings(),
            run.submission().workingDirectory());
    return new Publication.Publisher(
        services.coordinator(), files, services.catalog(), guard, services.trash());
  }

  /** Journals the statement's clock, seed and token before anything is made from them. */
  private void begin() throws IOException {
    if (run.journal().statement(index).isEmpty()) {
      run.journal().putStatement(index, begun, List.of());
    }
  }

  private Path makeScratch() throws IOException {
    files.makeDirectories(scratch);
    return scratch;
  }

  private void forget(String stageKey) throws IOException {
    run.journal().failStage(index, stageKey);
  }

  /** Makes sure that the one lock covers a scope. To wait while holding another could deadlock. */
  private void hold(Scope scope) throws IOException {
    if (lock == null ? !scope.isEmpty() : !lock.scope().covers(scope)) {
      release();
      lock = locks.acquire(scope);
    }
  }

  private void release() throws IOException {
    if (lock != null) {
      lock.close();
      lock = null;
    }
  }
}

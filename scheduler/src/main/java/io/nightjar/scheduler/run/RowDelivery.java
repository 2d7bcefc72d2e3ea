package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.stages.manifest.LostOutputException;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * Gives one command's observer the rows of each statement once and in order, whichever process
 * worked them out.
 */
final class RowDelivery {
  private final Services services;
  private final RunObserver observer;
  private final StopSignal stop;
  private int next;
  private String expired = "";

  RowDelivery(Services services, RunObserver observer, StopSignal stop) {
    this.stop = stop;
    this.services = services;
    this.observer = observer;
  }

  /** Prints a result that has just been worked out. */
  void deliver(int index, StoredResult result) throws IOException {
    Optional<RunObserver.ResultPrinter> printer = observer.printer();
    if (index >= next && expired.isEmpty() && printer.isPresent()) {
      observer.progress("");
      result.print(printer.get(), services.settings().hadoop(), stop);
    }
    next = Math.max(next, index + 1);
  }

  /** Prints the kept results of the statements that are done. After a gap, it prints no more. */
  void catchUp(RunView run) throws IOException {
    int done = run.statementsDone();
    for (int index = next; index < done && expired.isEmpty(); index++) {
      StatementRecord statement = run.statements().get(index);
      if (!statement.result().isEmpty()
          && observer.printer().isPresent()
          && !replay(index, statement)) {
        expired =
            "The rows of statement %d (%s) of run %s have expired, so they and later ones are not printed"
                .formatted(index + 1, statement.summary(), run.id());
      }
    }
  }

  private boolean replay(int index, StatementRecord statement) throws IOException {
    Optional<StoredResult> result =
        services.files().read(new Path(statement.result())).flatMap(StoredResult::decode);
    try {
      if (result.isPresent()) {
        deliver(index, result.get());
      }
      return result.isPresent();
    } catch (LostOutputException e) {
      return false;
    }
  }

  /** A command whose rows have a gap does not succeed, even if the run did. */
  Ending conclude(Ending ending) {
    return expired.isEmpty() || !ending.equals(Ending.SUCCESS)
        ? ending
        : Ending.permanent(
            expired + ". Every statement has taken effect; run the queries under a new id");
  }
}

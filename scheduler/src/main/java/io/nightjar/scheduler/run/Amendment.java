package io.nightjar.scheduler.run;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.journal.Submission;
import java.util.List;

/** Checks a submission against what its id has already done. */
final class Amendment {
  private Amendment() {}

  /**
   * How many of a run's statements stand under a script that may have been corrected. Statements
   * that changed nothing may be rewritten, unless a later one has been published.
   */
  static int statementsKept(RunView run, Submission submission, List<ScriptStep> steps) {
    String variablesHash = run.record().variablesHash();
    if (!variablesHash.isEmpty() && !variablesHash.equals(submission.variablesHash())) {
      throw refusal(run, "was submitted with other variables or parameters");
    }
    List<StatementRecord> begun = run.statements();
    int kept = 0;
    while (kept < Math.min(begun.size(), steps.size())
        && begun.get(kept).hash().equals(steps.get(kept).hash())) {
      kept++;
    }
    boolean finished = run.record().state() == RunState.SUCCEEDED;
    for (int index = kept; index < begun.size(); index++) {
      if (finished || begun.get(index).state() == StatementRecord.State.PUBLISHED) {
        throw refusal(
            run,
            "has already %s statement %d (%s), which this script %s"
                .formatted(
                    index == kept && !finished ? "published" : "run",
                    kept + 1,
                    begun.get(kept).summary(),
                    kept < steps.size()
                        ? "changes at line " + steps.get(kept).statement().line()
                        : "leaves out"));
      }
    }
    if (finished && steps.size() > kept) {
      throw refusal(
          run,
          "has finished, and this script adds a statement at line "
              + steps.get(kept).statement().line());
    }
    return kept;
  }

  private static UserException refusal(RunView run, String reason) {
    return new UserException(
        "Run " + run.id() + " " + reason + ". Undo that, or use a new --run-id");
  }
}

package io.nightjar.scheduler.run;

import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.compiler.parse.Script;
import io.nightjar.compiler.parse.ScriptStatement;
import io.nightjar.compiler.statement.OutputDirectory;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.stages.graph.Fingerprint;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A statement in its place in a run.
 *
 * @param output where its rows go instead of being printed
 */
record ScriptStep(int index, ScriptStatement statement, @Nullable OutputDirectory output) {
  static List<ScriptStep> of(Script script, Submission submission) {
    List<ScriptStatement> statements = script.statements();
    int lastQuery = statements.size() - 1;
    while (lastQuery >= 0 && !statements.get(lastQuery).isQuery()) {
      lastQuery--;
    }
    List<ScriptStep> steps = new ArrayList<>();
    for (int index = 0; index < statements.size(); index++) {
      steps.add(
          new ScriptStep(
              index, statements.get(index), index == lastQuery ? submission.output() : null));
    }
    return steps;
  }

  /** Names what the statement does. Whether it may overwrite its output is no part of that. */
  String hash() {
    return Fingerprint.of(
        output == null
            ? statement.text()
            : List.of(statement.text(), output.location(), output.format()));
  }

  /** Pins the statement's clock, random numbers and cost model. */
  StatementRecord begin(Clock clock, Coefficients coefficients) {
    return new StatementRecord(
        hash(),
        statement.summary(),
        Tokens.next(),
        ChronoUnit.MICROS.between(Instant.EPOCH, clock.instant()),
        Tokens.number(),
        coefficients,
        StatementRecord.State.BEGUN,
        "",
        List.of(),
        List.of());
  }
}

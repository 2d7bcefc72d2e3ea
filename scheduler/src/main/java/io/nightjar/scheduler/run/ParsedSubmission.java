package io.nightjar.scheduler.run;

import io.nightjar.compiler.parse.Script;
import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.journal.RunRecord;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.storage.DurableFiles;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** A submission whose script is known to be well formed. */
public record ParsedSubmission(Submission submission, Script script) {
  public static ParsedSubmission of(Submission submission) {
    return new ParsedSubmission(submission, submission.parse());
  }

  /** The last one that was recorded for a run. */
  static ParsedSubmission stored(DurableFiles files, String id, RunRecord record)
      throws IOException {
    Optional<byte[]> bytes =
        record.submission().isEmpty()
            ? Optional.empty()
            : files.read(new Path(record.submission()));
    if (bytes.isEmpty()) {
      throw new UserException(
          "The script of run " + id + " is not kept: submit it again with --run-id " + id);
    }
    return of(Submission.decode(bytes.get()));
  }

  List<ScriptStep> steps() {
    return ScriptStep.of(script, submission);
  }
}

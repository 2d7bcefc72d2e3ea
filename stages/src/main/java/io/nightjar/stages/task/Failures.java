package io.nightjar.stages.task;

import io.nightjar.runtime.error.UserException;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageFailure.Kind;
import io.nightjar.stages.manifest.LostOutputException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.hadoop.fs.FSError;

/** Says what kind of failure a task's exception is. */
public final class Failures {
  private Failures() {}

  public static StageFailure of(Throwable thrown) {
    StringWriter writer = new StringWriter();
    thrown.printStackTrace(new PrintWriter(writer));
    String trace = writer.toString();
    Throwable surroundings = null;
    // Libraries wrap what they are thrown, so the cause that we know may lie deep.
    for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
      String message = String.valueOf(cause.getMessage());
      if (cause instanceof UserException) {
        return new StageFailure(Kind.USER, message, "", trace);
      } else if (cause instanceof LostOutputException lost) {
        return new StageFailure(Kind.LOST_INPUT, message, lost.stageId(), trace);
      } else if (cause instanceof ChangedInputException) {
        return new StageFailure(Kind.CHANGED_INPUT, message, "", trace);
      } else if (surroundings == null && isOfSurroundings(cause)) {
        surroundings = cause;
      }
    }
    return surroundings == null
        ? new StageFailure(Kind.INTERNAL, thrown.toString(), "", trace)
        : new StageFailure(Kind.SURROUNDINGS, describe(surroundings), "", trace);
  }

  private static boolean isOfSurroundings(Throwable cause) {
    return cause instanceof IOException
        || cause instanceof FSError
        || cause instanceof OutOfMemoryError
        || cause instanceof InterruptedException;
  }

  private static String describe(Throwable cause) {
    if (cause instanceof OutOfMemoryError) {
      return "a task ran out of memory ("
          + cause.getMessage()
          + "); raise -Xmx in NIGHTJAR_OPTS, or nightjar.cluster.task.memory.mb on a cluster";
    }
    // A remote exception's message holds the server's stack trace.
    String firstLine = cause.toString().lines().findFirst().orElse("");
    return cause.getClass() == IOException.class || cause instanceof FSError
        ? firstLine.replaceFirst("^([\\w.]+(Exception|Error): )+", "")
        : firstLine;
  }
}

package io.nightjar.scheduler.journal;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.error.UserException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;

/**
 * How a run, or one command's part in it, ended.
 *
 * @param message what went wrong, fit to show; empty on success
 */
public record Ending(int exitStatus, String message) {
  public static final Ending SUCCESS = new Ending(0, "");
  private static final int WRONG_STATEMENT = 1;
  private static final int TEMPORARY_FAILURE = 75;

  /** Running it again unchanged will not help. */
  public static Ending permanent(String message) {
    return new Ending(WRONG_STATEMENT, message);
  }

  /** The same command goes on from where it stopped. */
  public static Ending temporary(String message) {
    return new Ending(TEMPORARY_FAILURE, message);
  }

  /** Tells a wrong statement from a fault of the surroundings, and both from a bug. */
  public static Ending of(Throwable failure) {
    if (failure instanceof UserException) {
      return permanent(String.valueOf(failure.getMessage()));
    } else if (failure instanceof UncheckedIOException unchecked) {
      return of(requireNonNull(unchecked.getCause()));
    } else if (failure instanceof IOException) {
      return temporary(describe(failure));
    } else if (failure instanceof OutOfMemoryError) {
      return temporary("Out of memory: raise the heap, such as with NIGHTJAR_OPTS=-Xmx4g");
    } else if (failure instanceof StackOverflowError) {
      return permanent("The statement is nested too deeply: split it, or use temporary views");
    }
    return permanent("Internal error, please report it with the output of --verbose: " + failure);
  }

  /** The first line of a failure. Some of Java's say nothing but a path. */
  public static String describe(Throwable failure) {
    String message = Objects.requireNonNullElse(failure.getMessage(), "");
    String line = message.lines().findFirst().orElse("");
    if (line.contains(" ")) {
      return line;
    }
    String kind = failure.getClass().getSimpleName().replace("Exception", "");
    return kind.replaceAll("(?<=[a-z])(?=[A-Z])", " ").toLowerCase(Locale.ROOT) + ": " + line;
  }

  public boolean isTemporary() {
    return exitStatus == TEMPORARY_FAILURE;
  }
}

package io.nightjar.cli;

import io.nightjar.scheduler.run.StopSignal;
import org.jspecify.annotations.Nullable;

/** Carries SIGINT and SIGTERM to the command that a process is running. */
final class Signals {
  private final StopSignal stop = new StopSignal();
  private volatile StopSignal.@Nullable Reason meaning;

  /** Says what a signal means from now on. Until then, it just ends the process. */
  StopSignal meaning(StopSignal.Reason reason) {
    meaning = reason;
    return stop;
  }

  /** Whether the command has something to wind up. */
  boolean deliver() {
    StopSignal.Reason reason = meaning;
    if (reason != null) {
      stop.raise(reason);
    }
    return reason != null;
  }
}

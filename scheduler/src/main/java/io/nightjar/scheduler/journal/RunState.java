package io.nightjar.scheduler.journal;

/** Where a run stands. */
public enum RunState {
  /** Handed over, and waiting for a scheduler. */
  QUEUED,
  RUNNING,
  /** Its owner died. This is never stored: it is a running run whose lease is gone. */
  INTERRUPTED,
  SUCCEEDED,
  FAILED,
  CANCELLED;

  public boolean hasEnded() {
    return this == SUCCEEDED || this == FAILED || this == CANCELLED;
  }
}

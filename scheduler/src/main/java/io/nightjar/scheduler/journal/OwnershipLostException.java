package io.nightjar.scheduler.journal;

/** Another process has taken the run over, so this one can change nothing more. */
public final class OwnershipLostException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public OwnershipLostException(String runId) {
    super("Another process has taken over run " + runId);
  }
}

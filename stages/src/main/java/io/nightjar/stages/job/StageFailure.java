package io.nightjar.stages.job;

/** Why an attempt gave no manifest. The message is the task's own cause, fit to show. */
public final class StageFailure extends Exception {
  private static final long serialVersionUID = 1L;

  /** What the caller may do next. */
  public enum Kind {
    /** The statement or its data is wrong: another attempt would fail the same way. */
    USER,
    /** The output of {@link #lostStageId} is missing or corrupt: run that stage again first. */
    LOST_INPUT,
    /** A pinned file of a table is no longer where it was: pin and plan the statement anew. */
    CHANGED_INPUT,
    /** A disk, the network or the cluster failed: another attempt may succeed. */
    SURROUNDINGS,
    /** {@link StageJob#kill} was called. A job that somebody else kills failed by surroundings. */
    KILLED,
    /** A bug in Nightjar. */
    INTERNAL
  }

  private final Kind kind;
  private final String lostStageId;
  private final String trace;

  public StageFailure(Kind kind, String message, String lostStageId, String trace) {
    super(message, null, false, false);
    this.kind = kind;
    this.lostStageId = lostStageId;
    this.trace = trace;
  }

  public StageFailure(Kind kind, String message) {
    this(kind, message, "", "");
  }

  public Kind kind() {
    return kind;
  }

  /** The stage to run again; empty unless an input was lost. */
  public String lostStageId() {
    return lostStageId;
  }

  /** The stack trace of the task, for logs; may be empty. */
  public String trace() {
    return trace;
  }
}

package io.nightjar.scheduler.journal;

import io.nightjar.catalog.JsonObject;

/**
 * The latest attempt at a stage.
 *
 * @param directory where the attempt writes, by which its job and its manifest are found again
 * @param inputsId names the content of the inputs that it read
 * @param jobId empty until the job is launched
 */
public record StageRecord(
    String id,
    State state,
    int attempts,
    String directory,
    String inputsId,
    boolean onCluster,
    String jobId,
    long rows) {
  /** A stage whose output is lost counts as failed. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED
  }

  public StageRecord launched(String newJobId) {
    return new StageRecord(id, state, attempts, directory, inputsId, onCluster, newJobId, rows);
  }

  public StageRecord succeeded(long newRows) {
    return new StageRecord(
        id, State.SUCCEEDED, attempts, directory, inputsId, onCluster, jobId, newRows);
  }

  public StageRecord failed() {
    return new StageRecord(id, State.FAILED, attempts, directory, inputsId, onCluster, jobId, 0);
  }

  JsonObject toJson() {
    return new JsonObject()
        .with("id", id)
        .with("state", state.name())
        .with("attempts", attempts)
        .with("directory", directory)
        .with("inputsId", inputsId)
        .with("onCluster", onCluster)
        .with("jobId", jobId)
        .with("rows", rows);
  }

  static StageRecord fromJson(JsonObject json) {
    return new StageRecord(
        json.text("id"),
        State.valueOf(json.text("state")),
        json.number("attempts"),
        json.text("directory"),
        json.text("inputsId"),
        json.flag("onCluster"),
        json.text("jobId"),
        json.longNumber("rows"));
  }
}

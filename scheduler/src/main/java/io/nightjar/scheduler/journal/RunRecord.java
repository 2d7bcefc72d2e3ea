package io.nightjar.scheduler.journal;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.storage.Json;
import java.io.IOException;
import java.time.Instant;

/**
 * The small facts about a run, which its znode holds.
 *
 * @param directory the run's private files; each return from history has a new one
 * @param submission the file that holds its {@link Submission}; empty until that is written
 * @param variablesHash names the variables and parameters, which may never change
 * @param generation how many records of it history already has
 * @param inherited how many of its first statements are those of the last record in history
 * @param retired whether it is on its way to history, from which there is no way back
 */
public record RunRecord(
    RunState state,
    Ending ending,
    Instant submitted,
    Instant changed,
    String directory,
    String submission,
    String variablesHash,
    int statementCount,
    int generation,
    int inherited,
    boolean retired) {
  private static final int VERSION = 1;
  private static final int MAX_MESSAGE_LENGTH = 4000;

  public RunRecord withState(RunState newState, Ending newEnding, Instant now) {
    String message = newEnding.message();
    Ending bounded =
        message.length() <= MAX_MESSAGE_LENGTH
            ? newEnding
            : new Ending(newEnding.exitStatus(), message.substring(0, MAX_MESSAGE_LENGTH) + "...");
    return new RunRecord(
        newState,
        bounded,
        submitted,
        now,
        directory,
        submission,
        variablesHash,
        statementCount,
        generation,
        inherited,
        retired);
  }

  public RunRecord withSubmission(String file, String newVariablesHash, int newStatementCount) {
    return new RunRecord(
        state,
        ending,
        submitted,
        changed,
        directory,
        file,
        newVariablesHash,
        newStatementCount,
        generation,
        inherited,
        retired);
  }

  RunRecord inheriting(String newDirectory, int newGeneration, int statements) {
    return new RunRecord(
        state,
        ending,
        submitted,
        changed,
        newDirectory,
        submission,
        variablesHash,
        statementCount,
        newGeneration,
        statements,
        false);
  }

  public RunRecord retiring() {
    return new RunRecord(
        state,
        ending,
        submitted,
        changed,
        directory,
        submission,
        variablesHash,
        statementCount,
        generation,
        inherited,
        true);
  }

  JsonObject toJson() {
    return new JsonObject()
        .with("version", VERSION)
        .with("state", state.name())
        .with("exitStatus", ending.exitStatus())
        .with("message", ending.message())
        .with("submitted", submitted.toEpochMilli())
        .with("changed", changed.toEpochMilli())
        .with("directory", directory)
        .with("submission", submission)
        .with("variablesHash", variablesHash)
        .with("statementCount", statementCount)
        .with("generation", generation)
        .with("inherited", inherited)
        .with("retired", retired);
  }

  static RunRecord fromJson(JsonObject json) throws IOException {
    Json.requireVersion(json, VERSION, "A run's record");
    return new RunRecord(
        RunState.valueOf(json.text("state")),
        new Ending(json.number("exitStatus"), json.text("message")),
        Instant.ofEpochMilli(json.longNumber("submitted")),
        Instant.ofEpochMilli(json.longNumber("changed")),
        json.text("directory"),
        json.text("submission"),
        json.text("variablesHash"),
        json.number("statementCount"),
        json.number("generation"),
        json.number("inherited"),
        json.flag("retired"));
  }
}

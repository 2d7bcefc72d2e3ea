package io.nightjar.scheduler.journal;

import io.nightjar.catalog.JsonObject;
import io.nightjar.compiler.cost.Coefficients;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A statement that has begun.
 *
 * @param hash names its text, so that a change to it is noticed
 * @param token names its scratch directory, its work areas and its intent
 * @param coefficients what it is planned with, so that a resume finds the same stages
 * @param result the file that says how to print its rows again; empty if it prints none
 * @param targets what it wrote rows to, once it is published
 * @param stages in the order of their start; each has a znode of its own
 */
public record StatementRecord(
    String hash,
    String summary,
    String token,
    long startMicros,
    long randomSeed,
    Coefficients coefficients,
    State state,
    String result,
    List<Target> targets,
    List<StageRecord> stages) {
  /** How far it has come. */
  public enum State {
    BEGUN,
    /** It is over, and changed no table or directory. */
    PASSED,
    /** It has taken effect, for good. */
    PUBLISHED
  }

  public boolean isDone() {
    return state != State.BEGUN;
  }

  public Optional<StageRecord> stage(String id) {
    return stages.stream().filter(stage -> stage.id().equals(id)).findFirst();
  }

  public StatementRecord passed(String resultFile) {
    return new StatementRecord(
        hash,
        summary,
        token,
        startMicros,
        randomSeed,
        coefficients,
        State.PASSED,
        resultFile,
        targets,
        stages);
  }

  public StatementRecord published(List<Target> written) {
    return new StatementRecord(
        hash,
        summary,
        token,
        startMicros,
        randomSeed,
        coefficients,
        State.PUBLISHED,
        "",
        List.copyOf(written),
        stages);
  }

  StatementRecord withStages(List<StageRecord> newStages) {
    return new StatementRecord(
        hash,
        summary,
        token,
        startMicros,
        randomSeed,
        coefficients,
        state,
        result,
        targets,
        List.copyOf(newStages));
  }

  JsonObject toJson() {
    return new JsonObject()
        .with("hash", hash)
        .with("summary", summary)
        .with("token", token)
        .with("startMicros", startMicros)
        .with("randomSeed", randomSeed)
        .with(
            "costs",
            coefficients.toSettings().entrySet().stream()
                .map(
                    cost ->
                        new JsonObject().with("key", cost.getKey()).with("value", cost.getValue()))
                .toList())
        .with("state", state.name())
        .with("result", result)
        .with("targets", targets.stream().map(Target::toJson).toList())
        .with("stages", stages.stream().map(StageRecord::toJson).toList());
  }

  static StatementRecord fromJson(JsonObject json) {
    Map<String, String> costs =
        json.list("costs", cost -> cost).stream()
            .collect(Collectors.toMap(cost -> cost.text("key"), cost -> cost.text("value")));
    return new StatementRecord(
        json.text("hash"),
        json.text("summary"),
        json.text("token"),
        json.longNumber("startMicros"),
        json.longNumber("randomSeed"),
        Coefficients.DEFAULT.with(costs),
        State.valueOf(json.text("state")),
        json.text("result"),
        json.list("targets", Target::fromJson),
        json.list("stages", StageRecord::fromJson));
  }
}

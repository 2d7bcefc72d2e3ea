package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.Relations;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.manifest.Manifest;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.util.Util;

/**
 * Plans in rounds: runs the stages that need no other, then plans the rest again from their sizes.
 * A round depends only on earlier rounds' sizes, not on which stage finished first.
 */
final class AdaptivePlan implements QueryPlan {
  private final Round first;

  /** The rounds after the first, by the sizes of the waves that led to each. */
  private final Map<List<StageSize>, Round> later = new HashMap<>();

  AdaptivePlan(Round first) {
    this.first = first;
  }

  @Override
  public synchronized List<Stage> stages(Map<String, StageSize> finished) {
    Map<String, Stage> stages = new LinkedHashMap<>();
    List<Round> rounds = rounds(finished);
    for (Round round : rounds) {
      round.wave().forEach(cut -> stages.putIfAbsent(cut.stage().id(), cut.stage()));
    }
    Stage result = Util.last(rounds).result();
    stages.remove(result.id());
    return Relations.concat(List.copyOf(stages.values()), List.of(result));
  }

  /** The rounds up to the first whose wave has not finished, or that has none. */
  private List<Round> rounds(Map<String, StageSize> finished) {
    List<Round> rounds = new ArrayList<>(List.of(first));
    List<StageSize> history = new ArrayList<>();
    Round round = first;
    for (List<Cut> wave = round.wave(); !wave.isEmpty(); wave = round.wave()) {

      if (!wave.stream().allMatch(cut -> finished.containsKey(cut.stage().id()))) {
        break;
      }
      wave.forEach(cut -> history.add(finished.get(cut.stage().id())));
      Round done = round;
      round = later.computeIfAbsent(List.copyOf(history), sizes -> done.next(finished));
      rounds.add(round);
    }
    return rounds;
  }

  @Override
  public synchronized List<String> explain() {
    return Explanation.forecast(first);
  }

  @Override
  public synchronized List<String> analyze(Map<String, Manifest> finished) {
    return Explanation.analysis(rounds(Manifest.sizes(finished)), finished);
  }
}

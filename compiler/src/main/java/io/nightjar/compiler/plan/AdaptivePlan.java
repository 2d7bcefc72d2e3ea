package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.Relations;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    List<StageSize> history = new ArrayList<>();
    Round round = first;
    for (List<Cut> wave = round.wave(); !wave.isEmpty(); wave = round.wave()) {
      wave.forEach(cut -> stages.putIfAbsent(cut.stage().id(), cut.stage()));
      if (!wave.stream().allMatch(cut -> finished.containsKey(cut.stage().id()))) {
        break;
      }
      wave.forEach(cut -> history.add(finished.get(cut.stage().id())));
      Round done = round;
      round = later.computeIfAbsent(List.copyOf(history), sizes -> done.next(finished));
    }
    stages.remove(round.result().id());
    return Relations.concat(List.copyOf(stages.values()), List.of(round.result()));
  }

  @Override
  public synchronized List<String> explain() {
    return new Explanation(first).lines();
  }
}

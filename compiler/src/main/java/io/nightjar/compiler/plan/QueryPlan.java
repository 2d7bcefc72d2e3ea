package io.nightjar.compiler.plan;

import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.manifest.Manifest;
import java.util.List;
import java.util.Map;

/** The work of one query, over inputs that are already pinned. */
public interface QueryPlan {
  /**
   * Every stage, inputs first; the last gives the result.
   *
   * <p>Ask again whenever a stage finishes. A stage whose inputs are all finished is settled, and
   * depends on their sizes alone, so a resume finds the same ids. The others are forecasts.
   */
  List<Stage> stages(Map<String, StageSize> finished);

  /** The forecast stages with their estimates, as lines for a person. */
  List<String> explain();

  /** The stages that ran, with what they did beside their estimates. All must have finished. */
  List<String> analyze(Map<String, Manifest> finished);
}

package io.nightjar.stages.profile;

import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rows of text files that did not fit their columns, and that a table's mode let pass. */
public final class MalformedRows {
  private final Map<String, Long> counts = new TreeMap<>();

  public void add(Stage stage, Profile profile) {
    for (int map = 0; map < stage.maps().size(); map++) {
      add(stage.maps().get(map).plan(), profile.tasks(map));
    }
    Stage.ReduceWork reduce = stage.reduce();
    if (reduce != null) {
      add(reduce.plan(), profile.tasks(Profile.REDUCE));
    }
  }

  private void add(PlanNode plan, Profile.Tasks tasks) {
    List<PlanNode> nodes = Profile.nodes(plan);
    for (int number = 0; number < nodes.size(); number++) {
      long rows = tasks.operators().get(number).malformedRows();
      if (rows > 0
          && nodes.get(number) instanceof PlanNode.Read read
          && read.source() instanceof StageSource.FileScan scan) {
        boolean dropped = "DROPMALFORMED".equalsIgnoreCase(scan.format().options().get("mode"));
        counts.merge(scan.table() + (dropped ? ", dropped" : ", read with NULLs"), rows, Long::sum);
      }
    }
  }

  /** A line for each table that had some. */
  public List<String> lines() {
    List<String> lines = new ArrayList<>();
    counts.forEach(
        (table, rows) ->
            lines.add(rows + (rows == 1 ? " malformed row of " : " malformed rows of ") + table));
    return lines;
  }
}

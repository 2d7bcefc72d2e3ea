package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.operator.sort.SortOperator;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts its input and computes window calls a page at a time. A partition larger than memory is
 * read back from disk; only a few bits for each of its rows stay in memory.
 */
public final class WindowOperator implements BatchSource {
  private final PlanNode.Window node;
  private final TaskContext context;
  private final MemoryBudget budget;
  private final BatchSource sorted;
  private final Segmenter segmenter;
  private Segment segment;
  private List<PageFunction> functions = List.of();

  public WindowOperator(
      PlanNode.Window node, BatchSource input, TaskContext context, MemoryBudget budget) {
    this.node = node;
    this.context = context;
    this.budget = budget;
    List<SortKey> order = new ArrayList<>();
    node.partitionKeys().forEach(column -> order.add(new SortKey(column, false, true)));
    order.addAll(node.order());
    sorted =
        order.isEmpty()
            ? input
            : new SortOperator(new PlanNode.Sort(node.input(), order), input, context, budget);
    segmenter =
        new Segmenter(
            sorted, node.partitionKeys(), node.order().stream().map(SortKey::column).toList());
    segment = new Segment(node.input().types(), context, budget);
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Page page = segment.nextPage();
    if (page == null) {
      segment.close();
      segment = new Segment(node.input().types(), context, budget);
      segmenter.fill(segment);
      functions = node.calls().stream().map(this::function).toList();
      page = segment.nextPage();
    }
    if (page == null) {
      return null;
    }
    List<Vector> columns = page.rows().columns();
    for (PageFunction function : functions) {
      columns.add(function.evaluate(page));
    }
    return Batch.of(page.size(), columns);
  }

  private PageFunction function(WindowCall call) {
    Frames frames = new Frames(call.frame(), node.order(), segment.rows());
    return switch (call.function().name()) {
      case "row_number" -> Rankings::rowNumber;
      case "rank" -> Rankings::rank;
      case "dense_rank" -> Rankings.denseRank();
      case "percent_rank" -> Rankings::percentRank;
      case "cume_dist" -> Rankings::cumulativeDistribution;
      case "ntile" -> Rankings.ntile(WindowFunctions.count(call.function()));
      case "lag", "lead", "nth_value" -> new OffsetFunction(call, frames, segment.rows());
      default -> new AggregateOverFrames(call, frames, segment);
    };
  }

  @Override
  public void close() throws IOException {
    try (sorted) {
      segment.close();
    }
  }
}

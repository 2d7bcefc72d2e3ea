package io.nightjar.compiler.plan;

import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/**
 * A stage, and what its output means for the query.
 *
 * @param replaced the relation that the stage makes unnecessary
 * @param remainder what is left of that relation, given the stage's output
 * @param urgent whether the rest of the plan should wait for its size
 */
record Cut(
    Stage stage,
    Fragment fragment,
    RelNode replaced,
    UnaryOperator<RelNode> remainder,
    boolean urgent) {
  List<Integer> sampleColumns() {
    return stage.sink() instanceof Sink.Exchange exchange ? exchange.sampleColumns() : List.of();
  }
}

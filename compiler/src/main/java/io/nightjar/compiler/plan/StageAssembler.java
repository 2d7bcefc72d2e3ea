package io.nightjar.compiler.plan;

import com.google.common.base.Preconditions;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSource;
import java.util.ArrayList;
import java.util.List;

/** Turns a finished fragment into a {@link Stage}. */
final class StageAssembler {
  private final List<Stage.MapWork> maps = new ArrayList<>();
  private int nextTag;

  private StageAssembler() {}

  static Stage assemble(Fragment fragment, Sink sink, Session session) {
    StageAssembler assembler = new StageAssembler();
    if (!fragment.isInReducers()) {
      assembler.addMaps(fragment.pipelines(), 0, new Routing.Hash(List.of()));
      return Stage.of(session, assembler.maps, null, sink);
    }
    PlanNode reduce = assembler.node(fragment.root(), false);
    return Stage.of(
        session, assembler.maps, new Stage.ReduceWork(reduce, fragment.reducers()), sink);
  }

  private void addMaps(List<Operator.Pipeline> pipelines, int tag, Routing routing) {
    for (Operator.Pipeline pipeline : pipelines) {
      maps.add(new Stage.MapWork(node(pipeline.root(), pipeline.divided()), tag, routing));
    }
  }

  private PlanNode node(Operator operator, boolean divided) {
    if (operator instanceof Operator.Step step) {
      List<PlanNode> inputs = new ArrayList<>();
      for (Operator input : step.inputs()) {
        inputs.add(node(input, divided && inputs.size() == step.inputs().size() - 1));
      }
      PlanNode node = step.node().apply(inputs);
      Preconditions.checkState(node.inputs().equals(inputs), "a step must be one node");
      return node;
    }
    if (operator instanceof Operator.Read read) {
      return new PlanNode.Read(read.source().apply(divided));
    }
    List<DataType> types = Algebra.types(operator.relation());
    if (operator instanceof Operator.Exchange exchange) {
      return new PlanNode.Read(new StageSource.ExchangeScan(exchange.stageId(), types, divided));
    }
    Operator.Shuffle shuffle = (Operator.Shuffle) operator;
    int tag = nextTag++;
    addMaps(shuffle.maps(), tag, shuffle.routing());
    return new PlanNode.Read(new StageSource.Shuffled(tag, types));
  }
}

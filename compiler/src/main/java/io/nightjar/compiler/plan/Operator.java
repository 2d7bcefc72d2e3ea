package io.nightjar.compiler.plan;

import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.StageSource;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/**
 * A physical operator that is not yet part of a stage, with what EXPLAIN says of it.
 *
 * <p>Its inputs are in the order in which it reads them. The last one drives it: where tasks divide
 * the work, they divide that one.
 */
sealed interface Operator {
  /** The relation whose rows it gives. */
  RelNode relation();

  /** An operator over others. It becomes exactly one node, with the same inputs. */
  record Step(
      RelNode relation,
      Supplier<String> text,
      List<Operator> inputs,
      Function<List<PlanNode>, PlanNode> node)
      implements Operator {}

  /** A source, given whether tasks divide it. */
  record Read(RelNode relation, Supplier<String> text, Function<Boolean, StageSource> source)
      implements Operator {}

  /** The output of another stage. */
  record Exchange(RelNode relation, String stageId) implements Operator {}

  /** In a reducer, what some map pipelines send to it. */
  record Shuffle(RelNode relation, List<Pipeline> maps, Routing routing) implements Operator {}

  /** The operators that one kind of task runs, and whether several tasks divide the work. */
  record Pipeline(Operator root, boolean divided) {}
}

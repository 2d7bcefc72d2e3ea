package io.nightjar.compiler.plan;

import com.google.common.base.Preconditions;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.stages.graph.Routing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The work that gives a relation's rows, since the last stage boundary.
 *
 * @param pipelines one, or in map tasks several whose rows are added together
 * @param reducers 0 while the work is in map tasks
 * @param partitioning for each column that routed rows to several reducers, the columns that still
 *     hold its value
 * @param sourceBytes how much its map tasks read
 * @param sharedBytes how much the hash tables that its tasks share hold
 */
record Fragment(
    RelNode relation,
    List<Operator.Pipeline> pipelines,
    int reducers,
    List<ImmutableBitSet> partitioning,
    double sourceBytes,
    double sharedBytes) {

  /** Map tasks that read a source. */
  static Fragment reading(Operator source, double bytes, boolean divided) {
    return new Fragment(
        source.relation(), List.of(new Operator.Pipeline(source, divided)), 0, List.of(), bytes, 0);
  }

  /** Whether one task sees every row, so that any operator can run where the rows are. */
  boolean isSingle() {
    return pipelines.size() == 1 && !pipelines.get(0).divided();
  }

  boolean isInReducers() {
    return reducers > 0;
  }

  Operator root() {
    Preconditions.checkState(pipelines.size() == 1, "several pipelines");
    return pipelines.get(0).root();
  }

  /** Whether rows that agree in some columns are in one task. */
  boolean groups(List<Integer> keys) {
    ImmutableBitSet columns = ImmutableBitSet.of(keys);
    return isSingle()
        || (!partitioning.isEmpty() && partitioning.stream().allMatch(columns::intersects));
  }

  /** Adds an operator that leaves the input's columns where they are. */
  Fragment then(RelNode output, Supplier<String> text, UnaryOperator<PlanNode> node) {
    return map(
        output,
        input ->
            new Operator.Step(output, text, List.of(input), inputs -> node.apply(inputs.get(0))));
  }

  Fragment map(RelNode output, UnaryOperator<Operator> extend) {
    List<Operator.Pipeline> extended =
        pipelines.stream()
            .map(
                pipeline ->
                    new Operator.Pipeline(extend.apply(pipeline.root()), pipeline.divided()))
            .toList();
    return new Fragment(output, extended, reducers, partitioning, sourceBytes, sharedBytes);
  }

  /** Follows the columns through an operator, given each output's input column or else -1. */
  Fragment withColumnsFrom(List<Integer> sources) {
    List<ImmutableBitSet> moved = new ArrayList<>();
    for (ImmutableBitSet holders : partitioning) {
      moved.add(
          ImmutableBitSet.of(
              IntStream.range(0, sources.size())
                  .filter(column -> sources.get(column) >= 0 && holders.get(sources.get(column)))
                  .toArray()));
    }
    return withPartitioning(moved);
  }

  Fragment withPartitioning(List<ImmutableBitSet> holders) {
    return new Fragment(relation, pipelines, reducers, holders, sourceBytes, sharedBytes);
  }

  /** This fragment, whose tasks now also do the work of another. */
  Fragment absorbing(Fragment other, double tableBytes) {
    return new Fragment(
        relation,
        pipelines,
        Math.max(reducers, other.reducers),
        partitioning,
        sourceBytes + other.sourceBytes,
        sharedBytes + other.sharedBytes + tableBytes);
  }

  /** Sends the rows of these map tasks to reducers. */
  Fragment shuffle(Routing routing, int count) {
    List<ImmutableBitSet> holders =
        routing instanceof Routing.Hash hash && count > 1
            ? hash.columns().stream().map(ImmutableBitSet::of).toList()
            : List.of();
    Operator shuffle = new Operator.Shuffle(relation, pipelines, routing);
    return new Fragment(
        relation,
        List.of(new Operator.Pipeline(shuffle, count > 1)),
        count,
        holders,
        sourceBytes,
        sharedBytes);
  }
}

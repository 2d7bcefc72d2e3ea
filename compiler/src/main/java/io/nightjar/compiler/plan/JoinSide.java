package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.cost.ColumnEstimates;
import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** One input of a join, and its key expressions. */
record JoinSide(Fragment fragment, List<RexNode> keys, Estimate estimate) {
  private static final double HOT_SHARE_OF_REDUCER = 0.4;

  double tableBytes() {
    return CostModel.tableBytes(estimate.rows(), estimate.width());
  }

  JoinSide with(Fragment changed) {
    return new JoinSide(changed, keys, estimate);
  }

  /** The same side with every key a plain column; computed ones are appended. */
  JoinSide withKeyColumns() {
    RelNode input = fragment.relation();
    List<RexNode> columns = Scalars.columns(input);
    List<RexNode> references = new ArrayList<>();
    for (RexNode key : keys) {
      references.add(
          key instanceof RexInputRef ? key : new RexInputRef(columns.size(), key.getType()));
      if (!(key instanceof RexInputRef)) {
        columns.add(key);
      }
    }
    return references.equals(keys)
        ? this
        : new JoinSide(
            Pipelines.project(fragment, Relations.project(input, columns), columns),
            references,
            estimate);
  }

  int keyColumn(int key) {
    return keys.get(key) instanceof RexInputRef column ? column.getIndex() : -1;
  }

  /** The values of its first key that alone would fill much of a reducer. */
  List<@Nullable Object> hotKeys(int reducers) {
    Estimate.Column key = ColumnEstimates.of(keys.get(0), estimate);
    double hotShare = HOT_SHARE_OF_REDUCER / reducers;
    List<@Nullable Object> hot = new ArrayList<>();
    key.frequent().stream()
        .filter(value -> value.share() > hotShare)
        .forEach(value -> hot.add(value.value()));
    if (key.nullFraction() > hotShare) {
      hot.add(null);
    }
    return hot;
  }

  /** The keys by which its reducers are partitioned, or none if they are not. */
  List<Integer> routingKeys() {
    List<Integer> routing = new ArrayList<>();
    for (ImmutableBitSet holders : fragment.partitioning()) {
      IntStream.range(0, keys.size())
          .filter(key -> keyColumn(key) >= 0 && holders.get(keyColumn(key)))
          .findFirst()
          .ifPresent(routing::add);
    }
    return routing.size() == fragment.partitioning().size() ? routing : List.of();
  }
}

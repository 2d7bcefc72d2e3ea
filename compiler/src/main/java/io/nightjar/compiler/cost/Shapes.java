package io.nightjar.compiler.cost;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.DistributeRel;
import io.nightjar.compiler.algebra.HintRel;
import io.nightjar.compiler.algebra.LeafRel;
import io.nightjar.compiler.algebra.MeasuredRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.RangeRel;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.SortRel;
import io.nightjar.compiler.algebra.WindowRel;
import io.nightjar.runtime.plan.PlanNode.Step;
import io.nightjar.stages.graph.Fingerprint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Names relations by how they are built, without their constants, files and partitions, and
 * whatever the order of their inner joins or the columns that they pass on.
 */
final class Shapes {
  private static final int MAX_PARTS = 32;
  private static final String PARTIAL = "partial";

  private final TableFiles files;
  private final IdentityHashMap<RelNode, Shape> known = new IdentityHashMap<>();
  private final List<String> joinConditions = new ArrayList<>();

  /**
   * A relation's shape.
   *
   * @param parts a name for each input of its inner joins, in order of name
   * @param rowsRead the rows of all its leaves
   */
  record Shape(List<String> parts, double rowsRead) {
    String key() {
      return String.join(" ", parts);
    }

    static List<String> partsOf(String key) {
      return List.of(key.split(" ", -1));
    }
  }

  Shapes(TableFiles files) {
    this.files = files;
  }

  /** Names a whole query, which must be the first relation asked about. */
  String name(RelNode query) {
    return Fingerprint.of(List.of(of(query).parts(), joinConditions));
  }

  Shape of(RelNode relation) {
    Shape shape = known.get(relation);
    if (shape == null) {
      shape = compute(relation);
      known.put(relation, shape);
    }
    return shape;
  }

  /** Whether a relation just passes on the rows of its one input. */
  static boolean keepsRows(RelNode relation) {
    return relation instanceof Project
        || relation instanceof WindowRel
        || relation instanceof HintRel
        || relation instanceof DistributeRel
        || relation instanceof PersistRel
        || (relation instanceof SortRel sort && !sort.dropsRows());
  }

  private Shape compute(RelNode relation) {
    if (relation instanceof MeasuredRel measured) {
      return of(measured.origin);
    } else if (relation instanceof ScanRel scan) {
      // Not by name, which may hold the date.
      return named(
          files.table(scan).rows(),
          StoredSummary.describe(scan.table.storedColumns()),
          scan.table.declarations().rows());
    } else if (relation instanceof LeafRel) {
      return named(
          relation instanceof RangeRel range ? (double) range.count : 1, relation.getRelTypeName());
    } else if (keepsRows(relation)) {
      return of(relation.getInput(0));
    }
    List<List<String>> inputs = new ArrayList<>();
    double read = 0;
    for (RelNode input : relation.getInputs()) {
      inputs.add(of(input).parts());
      read += of(input).rowsRead();
    }
    if (relation instanceof Join join) {
      joinConditions.add(text(join.getCondition(), join));
      List<String> parts = new ArrayList<>(Relations.concat(inputs.get(0), inputs.get(1)));
      Collections.sort(parts);
      return join.getJoinType() == JoinRelType.INNER && parts.size() <= MAX_PARTS
          ? new Shape(parts, read)
          : named(read, join.getJoinType(), inputs);
    } else if (relation instanceof Filter filter) {
      Set<String> conditions = new TreeSet<>();
      for (RexNode condition : Scalars.conjuncts(filter.getCondition())) {
        conditions.add(text(condition, filter));
      }
      return named(read, inputs, conditions);
    } else if (relation instanceof AggregateRel aggregate) {
      return aggregated(aggregate, inputs.get(0), read);
    }
    return named(read, relation.getRelTypeName(), inputs);
  }

  /** The two halves of an aggregation end in the shape of the whole. */
  private static Shape aggregated(AggregateRel aggregate, List<String> input, double read) {
    if (aggregate.step == Step.FINAL) {
      return new Shape(input.subList(0, 1), read);
    }
    Shape whole =
        named(
            read,
            "groups",
            input,
            aggregate.getRowType().getFieldNames().subList(0, aggregate.keys.size()));
    return aggregate.step == Step.PARTIAL ? new Shape(List.of(whole.key(), PARTIAL), read) : whole;
  }

  private static Shape named(double rowsRead, Object... description) {
    return new Shape(List.of(Fingerprint.of(List.of(description))), rowsRead);
  }

  private static String text(RexNode expression, RelNode relation) {
    if (expression instanceof RexInputRef column) {
      // The condition of a semi join reads columns that the join does not give.
      List<String> names = relation.getRowType().getFieldNames();
      return column.getIndex() < names.size() ? names.get(column.getIndex()) : "";
    }
    StringJoiner text = new StringJoiner(",", Scalars.function(expression) + "(", ")");
    for (RexNode operand : Scalars.operands(expression)) {
      if (Scalars.literal(operand) == null) {
        text.add(text(operand, relation));
      }
    }
    return text.toString();
  }
}

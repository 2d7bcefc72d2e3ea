package io.nightjar.compiler.plan;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.ExpressionText;
import io.nightjar.compiler.algebra.LeafRel;
import io.nightjar.compiler.algebra.MeasuredRel;
import io.nightjar.compiler.algebra.RangeRel;
import io.nightjar.compiler.algebra.Scalars;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.ValuesRel;
import io.nightjar.compiler.cost.TableFiles;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.stages.graph.StageSource;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Util;

/** Plans the reading of tables and constants. */
final class Scans {
  /** Roughly what a byte of a file grows to in memory. */
  private static final int EXPANSION = 4;

  private final TableFiles files;
  private final Exchanges exchanges;

  Scans(TableFiles files, Exchanges exchanges) {
    this.files = files;
    this.exchanges = exchanges;
  }

  Fragment plan(LeafRel leaf) {
    if (leaf instanceof ScanRel scan) {
      return scan(scan, scan, Scalars.TRUE);
    }
    if (leaf instanceof MeasuredRel measured) {
      return exchanges.read(measured, measured.stageId);
    }
    if (leaf instanceof RangeRel range) {
      double bytes = (double) range.count * Long.BYTES;
      Operator read =
          new Operator.Read(
              range,
              () -> "range",
              divided -> new StageSource.RangeScan(range.start, range.step, range.count, divided));
      return Fragment.reading(read, bytes, !exchanges.isSmall(bytes));
    }
    PlanNode.Values values = new PlanNode.Values(Algebra.types(leaf), ((ValuesRel) leaf).rows);
    double bytes = (double) values.rows().size() * values.types().size() * Long.BYTES;
    return Fragment.reading(
        new Operator.Step(leaf, () -> "values", List.of(), inputs -> values),
        bytes,
        !exchanges.isSmall(bytes));
  }

  /** Whether a scan can test a condition itself, while it decodes. */
  static boolean canFilter(ScanRel scan, RexNode condition) {
    return RexUtil.isDeterministic(condition)
        && Scalars.columnsUsed(condition).length() <= scan.storedColumns().size();
  }

  Fragment scan(ScanRel scan, RelNode output, RexNode condition) {
    TableSnapshot table = scan.table;
    List<Integer> stored = scan.storedColumns();
    List<Integer> partition =
        Util.skip(scan.columns, stored.size()).stream()
            .map(column -> column - table.storedColumns().size())
            .toList();
    List<StageSource.FileGroup> groups = new ArrayList<>();
    for (StageSource.FileGroup group : files.groups(scan)) {
      groups.add(
          new StageSource.FileGroup(
              partition.stream().map(group.partitionValues()::get).toList(), group.files()));
    }
    Operator read =
        new Operator.Read(
            output,
            () -> describe(scan, condition),
            divided ->
                new StageSource.FileScan(
                    table.name(),
                    table.format(),
                    table.storedColumns(),
                    stored,
                    condition.equals(Scalars.TRUE) ? null : Scalars.toExpr(condition),
                    partition.stream()
                        .map(column -> table.partitionColumns().get(column).type())
                        .toList(),
                    groups,
                    divided));
    double bytes = EXPANSION * files.files(scan).stream().mapToDouble(DataFile::length).sum();
    return Fragment.reading(read, bytes, !exchanges.isSmall(bytes));
  }

  private String describe(ScanRel scan, RexNode condition) {
    String text =
        "scan "
            + scan.table.name()
            + " ("
            + String.join(", ", scan.getRowType().getFieldNames())
            + ")";
    if (!scan.table.partitionColumns().isEmpty()) {
      text += ", partitions: " + files.groups(scan).size();
    }
    return condition.equals(Scalars.TRUE)
        ? text
        : text + " where " + ExpressionText.of(condition, scan);
  }
}

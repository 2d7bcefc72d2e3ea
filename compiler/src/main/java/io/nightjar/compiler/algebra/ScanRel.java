package io.nightjar.compiler.algebra;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.runtime.type.Field;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rex.RexNode;

/** Some columns of the rows of a table for which a condition on its partition columns holds. */
public final class ScanRel extends LeafRel {
  public final TableSnapshot table;

  /** Positions among the table's stored columns followed by its partition columns, rising. */
  public final List<Integer> columns;

  /** A condition over the partition columns alone. */
  public final RexNode partitionFilter;

  public ScanRel(
      RelOptCluster cluster, TableSnapshot table, List<Integer> columns, RexNode partitionFilter) {
    super(cluster, columns.stream().map(allColumns(table)::get).toList());
    this.table = table;
    this.columns = columns;
    this.partitionFilter = partitionFilter;
  }

  static List<Field> allColumns(TableSnapshot table) {
    return Stream.concat(table.storedColumns().stream(), table.partitionColumns().stream())
        .toList();
  }

  /** The positions of the stored columns that it reads. */
  public List<Integer> storedColumns() {
    return columns.stream().filter(column -> column < table.storedColumns().size()).toList();
  }
}

package io.nightjar.compiler.algebra;

import io.nightjar.runtime.type.Field;
import java.util.List;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Rows of boxed values. */
public final class ValuesRel extends LeafRel {
  public final List<List<@Nullable Object>> rows;

  public ValuesRel(RelOptCluster cluster, List<Field> fields, List<List<@Nullable Object>> rows) {
    super(cluster, fields);
    this.rows = rows;
  }

  /** No rows, with the columns of another relation. */
  public static ValuesRel emptyLike(RelNode relation) {
    return new ValuesRel(relation.getCluster(), SqlType.fields(relation), List.of());
  }
}

package io.nightjar.runtime.operator;

import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.ArrayElements;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives each row once for each element of one of its columns. */
final class UnnestOperator implements BatchSource {
  private final PlanNode.Unnest node;
  private final BatchSource input;
  private final DataType elementType;
  private Batch current = Batch.of(0);
  private @Nullable ArrayElements cursor;

  UnnestOperator(PlanNode.Unnest node, BatchSource input) {
    this.node = node;
    this.input = input;
    this.elementType = node.input().types().get(node.column()).elementType();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    while (cursor == null || !cursor.advance()) {
      Batch batch = input.next();
      if (batch == null) {
        return null;
      }
      current = batch;
      cursor = new ArrayElements((ArrayVector) batch.column(node.column()), node.outer());
    }
    int count = cursor.count();
    List<Vector> columns = new ArrayList<>(current.take(cursor.rows(), count).columns());
    columns.add(cursor.positions());
    columns.add(
        cursor.hasNoElements() ? Vector.repeat(elementType, null, count) : cursor.elements());
    return Batch.of(count, columns);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}

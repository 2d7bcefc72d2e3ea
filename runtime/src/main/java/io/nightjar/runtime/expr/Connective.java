package io.nightjar.runtime.expr;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** AND or OR as a value, in three-valued logic. A later operand sees only undecided rows. */
final class Connective implements Evaluator {
  private final List<Evaluator> operands = new ArrayList<>();
  private final long deciding;

  Connective(Expr.Call call, ExprCompiler compiler) {
    deciding = call.function().equals(Forms.OR) ? 1 : 0;
    for (Expr operand : call.arguments()) {
      operands.add(compiler.folded(operand));
    }
  }

  @Override
  public Vector evaluate(Batch batch) {
    int count = batch.size();
    int[] undecided = Rows.all(count);
    long[] values = new long[count];
    Arrays.fill(values, deciding);
    boolean[] sawNull = null;
    for (int index = 0; index < operands.size() && count > 0; index++) {
      LongVector operand =
          (LongVector) operands.get(index).evaluate(Rows.take(batch, undecided, count));
      if (sawNull == null && operand.nulls() != null) {
        sawNull = new boolean[batch.size()];
      }
      int left = 0;
      for (int i = 0; i < count; i++) {
        int row = undecided[i];
        boolean isNull = operand.isNull(i);
        boolean open = isNull || operand.values()[i] != deciding;
        if (sawNull != null) {
          sawNull[row] = open && (isNull || sawNull[row]);
        }
        undecided[left] = row;
        left += open ? 1 : 0;
      }
      count = left;
    }
    for (int i = 0; i < count; i++) {
      values[undecided[i]] = 1 - deciding;
    }
    return new LongVector(batch.size(), sawNull, values);
  }
}

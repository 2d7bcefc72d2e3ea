package io.nightjar.runtime.expr;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;

/** CASE and COALESCE: each row takes its value from one branch, and later branches never see it. */
final class Choices {
  private final DataType type;
  private final int size;
  // Where each row's value lies among the values of the branches, laid end to end.
  private final int[] positions;
  private final VectorBuilder values;

  private Choices(DataType type, int size) {
    this.type = type;
    this.size = size;
    positions = new int[size];
    values = VectorBuilder.create(type, size);
  }

  static Evaluator caseWhen(Expr.Call call, ExprCompiler compiler) {
    List<Expr> arguments = call.arguments();
    List<Condition> conditions = new ArrayList<>();
    List<Evaluator> branches = new ArrayList<>();
    for (int i = 0; i + 1 < arguments.size(); i += 2) {
      conditions.add(compiler.foldedCondition(arguments.get(i)));
      branches.add(compiler.operand(arguments.get(i + 1)));
    }
    conditions.add((batch, rows, count) -> count);
    branches.add(compiler.operand(arguments.get(arguments.size() - 1)));
    return batch -> new Choices(call.type(), batch.size()).firstMatch(batch, conditions, branches);
  }

  static Evaluator coalesce(Expr.Call call, ExprCompiler compiler) {
    List<Evaluator> branches = new ArrayList<>();
    for (Expr argument : call.arguments().subList(1, call.arguments().size())) {
      branches.add(compiler.operand(argument));
    }
    Evaluator first = compiler.folded(call.arguments().get(0));
    return batch -> {
      Vector preferred = first.evaluate(batch);
      return preferred.nulls() == null
          ? preferred
          : new Choices(call.type(), batch.size()).firstValue(batch, preferred, branches);
    };
  }

  private Vector firstMatch(Batch batch, List<Condition> conditions, List<Evaluator> branches) {
    int[] open = Rows.all(size);
    int[] matched = new int[size];
    boolean[] decided = new boolean[size];
    int count = size;
    for (int index = 0; count > 0; index++) {
      System.arraycopy(open, 0, matched, 0, count);
      int matches = conditions.get(index).narrow(batch, matched, count);
      if (matches > 0) {
        assign(branches.get(index).evaluate(Rows.take(batch, matched, matches)), matched, matches);
        Rows.mark(decided, matched, matches);
        count = Rows.keep(decided, false, open, count);
      }
    }
    return build();
  }

  private Vector firstValue(Batch batch, Vector preferred, List<Evaluator> branches) {
    int[] open = Rows.all(size);
    int count = size;
    for (int index = 0; index <= branches.size() && count > 0; index++) {
      Vector branch =
          index == 0 ? preferred : branches.get(index - 1).evaluate(Rows.take(batch, open, count));
      assign(branch, open, count);
      int step = branch.size() == count ? 1 : 0;
      int left = 0;
      for (int i = 0; i < count; i++) {
        open[left] = open[i];
        left += branch.isNull(i * step) ? 1 : 0;
      }
      count = left;
    }
    return build();
  }

  /** Gives rows the values of a branch, which has one for each or, if a literal, one for all. */
  private void assign(Vector branch, int[] rows, int count) {
    int first = values.size();
    int step = branch.size() == count ? 1 : 0;
    values.appendRange(branch, 0, branch.size());
    for (int i = 0; i < count; i++) {
      positions[rows[i]] = first + i * step;
    }
  }

  private Vector build() {
    Vector all = values.build();
    // A few literals make a dictionary, which grouping and joins can use.
    boolean coded = type.storage() == Storage.BYTES && all.nulls() == null && all.size() < size / 8;
    return coded
        ? BytesVector.coded(size, null, (BytesVector) all, positions)
        : all.take(positions, size);
  }
}

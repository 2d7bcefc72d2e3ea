package io.nightjar.runtime.expr;

import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.kernel.Nulls;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles conditions so that they narrow lists of rows, with no vector of booleans between. */
final class Conditions {
  private Conditions() {}

  /** A test of evaluated operands. */
  interface Test {
    int narrow(Vector[] operands, int[] rows, int count);
  }

  /** A test and the expressions that it looks at. */
  private record Tested(Test test, List<Expr> operands) {}

  /** Whether a call is computed here and not by a function's method. */
  static boolean isBuiltIn(Expr.Call call) {
    return ComparisonTests.isComparison(call.function())
        || switch (call.function()) {
          case Forms.IN, Forms.IS_NULL, Forms.IS_NOT_NULL, Forms.NULL_SAFE_EQUAL -> true;
          default -> false;
        };
  }

  static Condition compile(Expr expr, ExprCompiler compiler) {
    if (Exprs.isCall(expr, Forms.AND) || Exprs.isCall(expr, Forms.OR)) {
      List<Condition> parts = new ArrayList<>();
      for (Expr part : Exprs.children(expr)) {
        parts.add(compiler.foldedCondition(part));
      }
      return Exprs.isCall(expr, Forms.AND) ? all(parts) : any(parts);
    }
    if (!(expr instanceof Expr.Call call) || !isBuiltIn(call)) {
      return onOperands(
          Conditions::truth, new Evaluator[] {compiler.folded(expr)}, expr instanceof Expr.Column);
    }
    Expr expanded = expand(call);
    if (expanded != null) {
      return compiler.foldedCondition(expanded);
    }
    Tested tested = test(call);
    boolean plain = !tested.operands().stream().anyMatch(Expr.Call.class::isInstance);
    return onOperands(tested.test(), operands(tested, compiler), plain);
  }

  /** A built-in condition as a vector of booleans. */
  static Evaluator asValue(Expr.Call call, ExprCompiler compiler) {
    Expr expanded = expand(call);
    if (expanded != null) {
      return compiler.folded(expanded);
    }
    Tested tested = test(call);
    Evaluator[] operands = operands(tested, compiler);
    boolean strict =
        ComparisonTests.isComparison(call.function()) || call.function().equals(Forms.IN);
    return batch -> {
      int size = batch.size();
      Vector[] vectors = ExprCompiler.evaluateAll(operands, batch);
      int[] rows = Rows.all(size);
      int count = tested.test().narrow(vectors, rows, size);
      long[] values = new long[size];
      for (int i = 0; i < count; i++) {
        values[rows[i]] = 1;
      }
      boolean[] nulls = null;
      for (int i = 0; strict && i < vectors.length; i++) {
        nulls = Nulls.either(nulls, vectors[i].nulls(), size);
      }
      return new LongVector(size, nulls, values);
    };
  }

  private static Evaluator[] operands(Tested tested, ExprCompiler compiler) {
    Evaluator[] operands = new Evaluator[tested.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      operands[i] = compiler.folded(tested.operands().get(i));
    }
    return operands;
  }

  private static boolean isValue(Expr expr) {
    return expr instanceof Literal literal && literal.value() != null;
  }

  /** An IN whose list holds more than values, as an OR; null for any other call. */
  private static @Nullable Expr expand(Expr.Call call) {
    if (!call.function().equals(Forms.IN)) {
      return null;
    }
    Expr sought = call.arguments().get(0);
    List<Expr> lookup = new ArrayList<>(List.of(sought));
    List<Expr> alternatives = new ArrayList<>();
    for (Expr item : call.arguments().subList(1, call.arguments().size())) {
      if (isValue(item)) {
        lookup.add(item);
      } else {
        alternatives.add(new Expr.Call(Forms.EQUAL, List.of(sought, item), DataType.BOOLEAN));
      }
    }
    if (alternatives.isEmpty()) {
      return null;
    }
    alternatives.add(0, new Expr.Call(Forms.IN, lookup, DataType.BOOLEAN));
    return new Expr.Call(Forms.OR, alternatives, DataType.BOOLEAN);
  }

  private static Tested test(Expr.Call call) {
    List<Expr> arguments = call.arguments();
    List<Expr> first = arguments.subList(0, 1);
    return switch (call.function()) {
      case Forms.IS_NULL -> new Tested(Conditions::isNull, first);
      case Forms.IS_NOT_NULL ->
          new Tested((operands, rows, count) -> Rows.dropNulls(operands[0], rows, count), first);
      case Forms.IN ->
          new Tested(
              InLists.test(first.get(0).type(), arguments.subList(1, arguments.size())), first);
      case Forms.NULL_SAFE_EQUAL -> new Tested(ComparisonTests::nullSafeEqual, arguments);
      default -> comparison(call.function(), arguments.get(0), arguments.get(1));
    };
  }

  private static Tested comparison(String operator, Expr left, Expr right) {
    int outcomes = ComparisonTests.outcomes(operator);
    if (isValue(right)) {
      return new Tested(ComparisonTests.withConstant(outcomes, (Literal) right), List.of(left));
    }
    if (isValue(left)) {
      return new Tested(
          ComparisonTests.withConstant(ComparisonTests.mirror(outcomes), (Literal) left),
          List.of(right));
    }
    return new Tested(ComparisonTests.between(outcomes), List.of(left, right));
  }

  /** Plain operands are read in place; computed ones are computed only for the listed rows. */
  private static Condition onOperands(Test test, Evaluator[] operands, boolean plain) {
    return (batch, rows, count) -> {
      if (plain || count == batch.size()) {
        return test.narrow(ExprCompiler.evaluateAll(operands, batch), rows, count);
      }
      int[] places = Rows.all(count);
      int kept =
          test.narrow(
              ExprCompiler.evaluateAll(operands, Rows.take(batch, rows, count)), places, count);
      for (int i = 0; i < kept; i++) {
        rows[i] = rows[places[i]];
      }
      return kept;
    };
  }

  private static Condition all(List<Condition> parts) {
    return (batch, rows, count) -> {
      int kept = count;
      for (int index = 0; index < parts.size() && kept > 0; index++) {
        kept = parts.get(index).narrow(batch, rows, kept);
      }
      return kept;
    };
  }

  private static Condition any(List<Condition> parts) {
    return (batch, rows, count) -> {
      boolean[] passed = new boolean[batch.size()];
      int[] open = Arrays.copyOf(rows, count);
      int[] tried = new int[count];
      int left = count;
      for (int index = 0; index < parts.size() && left > 0; index++) {
        System.arraycopy(open, 0, tried, 0, left);
        int matches = parts.get(index).narrow(batch, tried, left);
        Rows.mark(passed, tried, matches);
        left = matches == 0 ? left : Rows.keep(passed, false, open, left);
      }
      return Rows.keep(passed, true, rows, count);
    };
  }

  private static int isNull(Vector[] operands, int[] rows, int count) {
    boolean[] nulls = operands[0].nulls();
    return nulls == null ? 0 : Rows.keep(nulls, true, rows, count);
  }

  private static int truth(Vector[] operands, int[] rows, int count) {
    long[] values = ((LongVector) operands[0]).values();
    int known = Rows.dropNulls(operands[0], rows, count);
    int kept = 0;
    for (int i = 0; i < known; i++) {
      int row = rows[i];
      rows[kept] = row;
      kept += (int) values[row];
    }
    return kept;
  }
}

package io.nightjar.runtime.function.operator;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Logical and bitwise operators. */
public final class Logic {
  private Logic() {}

  @Define(
      value = {"and(boolean, boolean...)", "or(boolean, boolean...)"},
      doc = "Three-valued logic; a later condition is evaluated only where it matters.")
  static Expr connective(Invocation call) {
    List<Expr> operands = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      operands.addAll(
          Exprs.isCall(argument, call.name()) ? Exprs.children(argument) : List.of(argument));
    }
    return operands.size() == 1
        ? operands.get(0)
        : new Expr.Call(call.name(), operands, DataType.BOOLEAN);
  }

  @Define(value = "not|!(boolean): boolean", doc = "The opposite truth value.")
  static long not(long value) {
    return value ^ 1;
  }

  @Define(
      value = {"&(T, T)", "|(T, T)", "^(T, T)"},
      doc = "Bitwise AND, OR or exclusive OR of two integers.")
  static @Nullable Expr bitwise(Invocation call) {
    DataType type = call.type(0).kind() == Kind.NULL ? DataType.INT : call.type(0);
    return type.isIntegral()
        ? call.returning(type, call.cast(call.argument(0), type), call.cast(call.argument(1), type))
        : null;
  }

  @Define(value = "&(integral, integral)", internal = true)
  static long bitwiseAnd(long left, long right) {
    return left & right;
  }

  @Define(value = "|(integral, integral)", internal = true)
  static long bitwiseOr(long left, long right) {
    return left | right;
  }

  @Define(value = "^(integral, integral)", internal = true)
  static long bitwiseXor(long left, long right) {
    return left ^ right;
  }

  @Define(value = "~(integral): same", doc = "Flips every bit.")
  static long bitwiseNot(long value) {
    return ~value;
  }
}

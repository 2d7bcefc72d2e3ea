package io.nightjar.runtime.function.operator;

import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type rules of comparisons. The evaluator computes them itself. */
public final class Comparisons {
  private Comparisons() {}

  @Define(
      value = {
        "=|==(any, any)",
        "<>|!=(any, any)",
        "<(any, any)",
        "<=(any, any)",
        ">(any, any)",
        ">=(any, any)"
      },
      doc = "Compares two values in their common type; NULL if either is NULL.")
  static @Nullable Expr compare(Invocation call) {
    DataType left = Coercions.operandType(call.argument(0), call.type(1));
    DataType right = Coercions.operandType(call.argument(1), call.type(0));
    DataType common =
        call.session().ansi() ? Coercions.wider(left, right, true) : lenientType(left, right);
    if (common == null) {
      return null;
    }
    call.requireOrderable(common);
    int variable = Exprs.isConstant(call.argument(0)) ? 1 : 0;
    return new Expr.Call(call.name(), convert(call, variable, common), DataType.BOOLEAN);
  }

  @Define(
      value = "<=>|equal_null(any, any)",
      doc = "Like `=`, but two NULLs are equal and the result is never NULL.")
  static @Nullable Expr nullSafeEqual(Invocation call) {
    return compare(call);
  }

  @Define(value = "in(any, any, any...)", doc = "Whether the first value equals one of the others.")
  static Expr in(Invocation call) {
    DataType common = Conditionals.commonType(call, call.arguments(), "the values of IN");
    call.requireOrderable(common);
    return new Expr.Call(Forms.IN, convert(call, 0, common), DataType.BOOLEAN);
  }

  @Define(
      value = {"isnull(any)", "isnotnull(any)"},
      doc = "Tests for NULL.")
  static Expr isNull(Invocation call) {
    return call.returning(DataType.BOOLEAN);
  }

  /**
   * Outside ANSI mode a string takes the type of the other side, and a boolean counts as a number.
   */
  private static @Nullable DataType lenientType(DataType left, DataType right) {
    for (Kind yielding : List.of(Kind.STRING, Kind.BOOLEAN)) {
      DataType other =
          left.kind() == yielding ? right : right.kind() == yielding ? left : DataType.NULL;
      if (yielding == Kind.STRING && other.kind() == Kind.DECIMAL) {
        return DataType.DOUBLE;
      }
      if (yielding == Kind.STRING
          ? other.kind() != Kind.NULL && !other.isNested()
          : other.isNumeric()) {
        return other;
      }
    }
    return Coercions.wider(left, right, false);
  }

  /**
   * The arguments in their common type or, where that gives the same answers, in the type of the
   * one that is not a constant. A bare column lets a scan skip data.
   */
  private static List<Expr> convert(Invocation call, int variable, DataType common) {
    List<Expr> converted = new ArrayList<>();
    for (Expr argument : call.arguments()) {
      converted.add(call.cast(argument, common));
    }
    DataType narrow = call.type(variable);
    boolean keepsOrder =
        Casts.isLossless(narrow, common)
            || (narrow.kind() == Kind.DATE && Coercions.isDateTime(common));
    if (narrow.equals(common) || narrow.kind() == Kind.NULL || !keepsOrder) {
      return converted;
    }
    List<Expr> narrowed = new ArrayList<>();
    for (int i = 0; i < converted.size(); i++) {
      Expr exact =
          i == variable ? call.argument(i) : exactly(converted.get(i), narrow, call.session());
      if (exact == null) {
        return converted;
      }
      narrowed.add(exact);
    }
    return narrowed;
  }

  /** A constant as a literal of a narrower type, or null if that would change it. */
  private static @Nullable Expr exactly(Expr constant, DataType narrow, Session session) {
    if (!Exprs.isConstant(constant)
        || !(Evaluators.foldIfValid(constant, session) instanceof Literal literal)) {
      return null;
    }
    Expr narrowed = Casts.coerceLeniently(literal, narrow, session);
    return Casts.coerce(narrowed, literal.type(), session).equals(literal) ? narrowed : null;
  }
}

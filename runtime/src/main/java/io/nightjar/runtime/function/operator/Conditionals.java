package io.nightjar.runtime.function.operator;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.Arguments;
import io.nightjar.runtime.function.kernel.Nulls;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that choose among their arguments. */
public final class Conditionals {
  private Conditionals() {}

  @Define(
      value = "case|when(boolean, any, any...)",
      doc = "The value after the first true condition, else the last value or NULL.")
  static Expr caseWhen(Invocation call) {
    List<Expr> arguments = new ArrayList<>(call.arguments());
    if (arguments.size() % 2 == 0) {
      arguments.add(new Literal(null, DataType.NULL));
    }
    int last = arguments.size() - 1;
    List<Expr> values = new ArrayList<>();
    for (int i = 1; i < last; i += 2) {
      values.add(arguments.get(i));
    }
    values.add(arguments.get(last));
    DataType type = commonType(call, values, "the branches of CASE or IF");
    for (int i = 0; i <= last; i++) {
      DataType target = i % 2 == 1 || i == last ? type : DataType.BOOLEAN;
      if (i % 2 == 0 && i < last && !Coercions.isImplicit(arguments.get(i).type(), target)) {
        throw new UserException("a WHEN condition must be BOOLEAN, not " + arguments.get(i).type());
      }
      arguments.set(i, call.cast(arguments.get(i), target));
    }
    return new Expr.Call(Forms.CASE, arguments, type);
  }

  @Define(
      value = "if(boolean, any, any)",
      doc = "The second argument if the first is true, else the third.")
  static Expr ifElse(Invocation call) {
    return caseWhen(call);
  }

  @Define(
      value = {"coalesce(T, T...)", "nvl|ifnull(T, T)"},
      doc = "The first argument that is not NULL.")
  static Expr coalesce(Invocation call) {
    return call.count() == 1
        ? call.argument(0)
        : new Expr.Call(Forms.COALESCE, call.arguments(), call.type(0));
  }

  @Define(
      value = "nvl2(any, T, T)",
      doc = "The second argument if the first is not NULL, else the third.")
  static Expr nvl2(Invocation call) {
    return call.call(
        "if", call.call(Forms.IS_NOT_NULL, call.argument(0)), call.argument(1), call.argument(2));
  }

  @Define(value = "nullif(any, any)", doc = "NULL if the arguments are equal, else the first.")
  static Expr nullIf(Invocation call) {
    Expr value = call.argument(0);
    Expr equal = call.call(Forms.EQUAL, value, call.argument(1));
    // Naming a computed value twice would double the expression at each level of nesting.
    if (value instanceof Expr.Call && Exprs.children(equal).get(0).equals(value)) {
      return new Expr.Call(call.name(), Exprs.children(equal), value.type());
    }
    return call.call("if", equal, new Literal(null, value.type()), value);
  }

  @Define(value = "nullif(T, T)", internal = true)
  static Vector nullIfEqual(Arguments arguments) {
    boolean[] equal = new boolean[arguments.size()];
    for (int row = 0; row < equal.length; row++) {
      equal[row] = ValueOrder.equal(arguments.vector(0), row, arguments.vector(1), row);
    }
    return Nulls.add(arguments.vector(0), equal);
  }

  @Define(value = "nullifzero(any)", doc = "NULL for zero, else the value.")
  static Expr nullIfZero(Invocation call) {
    return call.call("nullif", call.argument(0), Literal.ofInt(0));
  }

  @Define(value = "zeroifnull(any)", doc = "Zero for NULL, else the value.")
  static Expr zeroIfNull(Invocation call) {
    return call.call(Forms.COALESCE, call.argument(0), Literal.ofInt(0));
  }

  @Define(
      value = "nanvl(floating, floating)",
      doc = "The first argument unless it is NaN, then the second.")
  static Expr nanvl(Invocation call) {
    return call.call(
        "if", call.call("isnan", call.argument(0)), call.argument(1), call.argument(0));
  }

  @Define(
      value = {"greatest(T, T, T...)", "least(T, T, T...)"},
      doc = "The largest or smallest argument, skipping NULLs.")
  static Expr extremeRule(Invocation call) {
    call.requireOrderable(call.type(0));
    return call.returning(call.type(0));
  }

  @Define(
      value = {"greatest(T...)", "least(T...)"},
      internal = true)
  static Vector extreme(Arguments arguments) {
    int sign = arguments.site().call().function().equals("greatest") ? 1 : -1;
    VectorBuilder result = VectorBuilder.create(arguments.site().type(), arguments.size());
    for (int row = 0; row < arguments.size(); row++) {
      Vector best = arguments.vector(0);
      for (int index = 1; index < arguments.count(); index++) {
        Vector other = arguments.vector(index);
        if (!other.isNull(row)
            && (best.isNull(row)
                || sign * Integer.signum(ValueOrder.compare(other, row, best, row)) > 0)) {
          best = other;
        }
      }
      result.appendRange(best, row, 1);
    }
    return result.build();
  }

  @Define(value = "raise_error(string?): void", doc = "Fails the statement with a message.")
  @SuppressWarnings("DoNotCallSuggester")
  static long raiseError(@Nullable Object message) {
    throw new UserException(String.valueOf(message));
  }

  @Define(
      value = "assert_true(boolean, string='assert_true failed')",
      doc = "NULL if the condition is true; otherwise fails the statement with a message.")
  static Expr assertTrue(Invocation call) {
    return call.call(
        "if",
        call.argument(0),
        new Literal(null, DataType.NULL),
        call.call("raise_error", call.argument(1)));
  }

  static DataType commonType(Invocation call, List<Expr> values, String what) {
    List<DataType> types = Exprs.types(values);
    return Coercions.commonType(types, call.session().ansi())
        .orElseThrow(
            () ->
                new UserException(
                    "%s have no common type: %s; cast them to one"
                        .formatted(what, new LinkedHashSet<>(types))));
  }
}

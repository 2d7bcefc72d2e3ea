package io.nightjar.runtime.function.define;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Bytes;
import java.util.List;

/** A call that a rule resolves. Its arguments already fit the rule's signature. */
public record Invocation(String name, List<Expr> arguments, Session session) {
  public int count() {
    return arguments.size();
  }

  public Expr argument(int index) {
    return arguments.get(index);
  }

  public DataType type(int index) {
    return arguments.get(index).type();
  }

  public boolean isLenient() {
    return name.startsWith("try_");
  }

  /** This call as it stands. */
  public Expr returning(DataType type) {
    return new Expr.Call(name, arguments, type);
  }

  /** This call with other arguments. */
  public Expr returning(DataType type, Expr... replaced) {
    return new Expr.Call(name, List.of(replaced), type);
  }

  /** A call of another function. */
  public Expr call(String function, Expr... others) {
    return Functions.call(function, List.of(others), session);
  }

  public Expr cast(Expr value, DataType type) {
    return isLenient()
        ? Casts.coerceLeniently(value, type, session)
        : Casts.coerce(value, type, session);
  }

  /** An argument that must be the same for all rows, folded. */
  public Literal constant(int index) {
    if (!Exprs.isConstant(argument(index))) {
      throw new UserException("argument " + (index + 1) + " of " + name + " must be a constant");
    }
    return Evaluators.fold(argument(index), session);
  }

  /** A string argument that must be a constant other than NULL. */
  public String constantText(int index) {
    if (!(constant(index).value() instanceof Bytes text)) {
      throw new UserException(
          "argument " + (index + 1) + " of " + name + " must be a string that is not NULL");
    }
    return text.toString();
  }

  /** Refuses a type that holds a map. */
  public void requireOrderable(DataType type) {
    if (!type.isOrderable()) {
      throw new UserException(
          "%s cannot compare values of type %s: maps have no order, so compare sort_array(map_entries(...))"
              .formatted(name, type));
    }
  }
}

package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;

/** One call while it is resolved: checks its arguments, and collects what the function reads. */
final class AggregateBinding {
  private final String name;
  private final String spelling;
  private final List<Expr> arguments;
  private final Session session;
  private final List<Expr> read = new ArrayList<>();
  private final List<Expr.Literal> options = new ArrayList<>();

  /** The name is the function's own; the spelling is the one that the user wrote. */
  AggregateBinding(String name, String spelling, List<Expr> arguments, Session session) {
    this.name = name;
    this.spelling = spelling;
    this.arguments = arguments;
    this.session = session;
  }

  String name() {
    return name;
  }

  boolean isAnsi() {
    return session.ansi();
  }

  List<Expr> arguments() {
    return arguments;
  }

  DataType type(int index) {
    return arguments.get(index).type();
  }

  AggregateBinding expectCount(int min, int max) {
    if (arguments.size() < min || arguments.size() > max) {
      throw new UserException(
          "%s takes %s argument%s, not %d"
              .formatted(
                  spelling,
                  min == max ? min : min + " to " + max,
                  max == 1 ? "" : "s",
                  arguments.size()));
    }
    return this;
  }

  AggregateBinding expectOrderable(int index) {
    if (!type(index).isOrderable()) {
      throw wrongType(index, "of a type that can be compared, which holds no map");
    }
    return this;
  }

  Expr cast(int index, DataType target) {
    return Casts.explicit(arguments.get(index), target, session);
  }

  /** A scalar function of an argument. */
  Expr apply(String function, int index) {
    return Functions.call(function, List.of(arguments.get(index)), session);
  }

  Expr castDouble(int index) {
    boolean suits = type(index).isNumeric() || type(index).equals(DataType.TIMESTAMP);
    return castImplicitly(index, suits, DataType.DOUBLE, "a number");
  }

  Expr castBoolean(int index) {
    return castImplicitly(
        index, type(index).equals(DataType.BOOLEAN), DataType.BOOLEAN, "a boolean");
  }

  /** The value of an argument that must be the same for all rows. */
  Expr.Literal constant(int index, DataType target) {
    Expr argument = arguments.get(index);
    if (!Exprs.isConstant(argument)) {
      throw wrongValue(index, "a constant");
    }
    return Evaluators.fold(cast(index, target), session);
  }

  /** Adds an argument that the function reads from each row. */
  AggregateBinding read(Expr argument) {
    read.add(argument);
    return this;
  }

  void option(Expr.Literal value) {
    options.add(value);
  }

  /** Takes a boolean argument, false if it is left out, as the next option. */
  boolean flagOption(int index) {
    if (index < arguments.size() && !type(index).equals(DataType.BOOLEAN)) {
      throw wrongType(index, "TRUE or FALSE");
    }
    boolean flag =
        index < arguments.size() && constant(index, DataType.BOOLEAN).equals(Expr.Literal.TRUE);
    option(flag ? Expr.Literal.TRUE : Expr.Literal.FALSE);
    return flag;
  }

  BoundAggregate returning(DataType resultType, DataType... stateTypes) {
    List<DataType> types = read.stream().map(Expr::type).toList();
    return new BoundAggregate(
        new AggregateFunction(name, types, List.copyOf(options), List.of(stateTypes), resultType),
        List.copyOf(read));
  }

  UserException wrongType(int index, String wanted) {
    return wrongValue(index, wanted + ", not " + type(index));
  }

  UserException wrongValue(int index, String wanted) {
    return new UserException("argument %d of %s must be %s".formatted(index + 1, spelling, wanted));
  }

  /** Strings and NULL are cast to whatever a function wants. */
  private Expr castImplicitly(int index, boolean suits, DataType target, String wanted) {
    if (!suits && !type(index).equals(DataType.STRING) && !type(index).equals(DataType.NULL)) {
      throw wrongType(index, wanted);
    }
    return cast(index, target);
  }
}

package io.nightjar.runtime.expr;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Bytes;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed scalar expression with every cast spelled out. */
public sealed interface Expr extends Serializable {
  DataType type();

  /** A column of the input batch. */
  record Column(int index, DataType type) implements Expr {}

  /** A constant, boxed as its type's storage says. */
  record Literal(@Nullable Object value, DataType type) implements Expr {
    public static final Literal TRUE = new Literal(1L, DataType.BOOLEAN);
    public static final Literal FALSE = new Literal(0L, DataType.BOOLEAN);

    public static Literal ofInt(int value) {
      return new Literal((long) value, DataType.INT);
    }

    public static Literal ofBigint(long value) {
      return new Literal(value, DataType.BIGINT);
    }

    public static Literal ofString(String value) {
      return new Literal(Bytes.of(value), DataType.STRING);
    }
  }

  /**
   * A function or operator over arguments that already have the types it wants. The name, the
   * arguments' types and the result type pick the implementation. The optimizer may put any
   * expression of the same type in the place of an argument that is not a literal. {@link Forms}
   * lists the calls that it also builds and takes apart.
   */
  record Call(String function, List<Expr> arguments, DataType type) implements Expr {
    public Call {
      arguments = List.copyOf(arguments);
    }
  }

  /** An argument of a higher-order function. Its type is its body's. */
  record Lambda(List<Parameter> parameters, Expr body) implements Expr {
    @Override
    public DataType type() {
      return body.type();
    }
  }

  /** A parameter of the nearest enclosing lambda that declares this id. */
  record Parameter(int id, DataType type) implements Expr {}
}

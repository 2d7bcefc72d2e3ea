package io.nightjar.runtime.function.cast;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Functions named after types. */
public final class TypeFunctions {
  private static final List<DataType> TARGETS =
      List.of(
          DataType.BOOLEAN,
          DataType.TINYINT,
          DataType.SMALLINT,
          DataType.INT,
          DataType.BIGINT,
          DataType.decimal(10, 0),
          DataType.FLOAT,
          DataType.DOUBLE,
          DataType.STRING,
          DataType.BINARY,
          DataType.DATE,
          DataType.TIMESTAMP);

  private TypeFunctions() {}

  @Define(
      value = {
        "boolean(any)",
        "tinyint(any)",
        "smallint(any)",
        "int(any)",
        "bigint(any)",
        "decimal(any)",
        "float(any)",
        "double(any)",
        "string(any)",
        "binary(any)",
        "date(any)",
        "timestamp(any)"
      },
      doc = "Casts to that type.")
  static Expr cast(Invocation call) {
    DataType target =
        TARGETS.stream()
            .filter(type -> type.kind().name().equalsIgnoreCase(call.name()))
            .findFirst()
            .orElseThrow();
    return Casts.written(call.argument(0), target, false, call.session());
  }

  @Define(value = "typeof(any)", doc = "The name of the argument's type.")
  static Expr typeOf(Invocation call) {
    return Literal.ofString(name(call.type(0)));
  }

  private static String name(DataType type) {
    if (!type.isNested()) {
      return type.toString().toLowerCase(Locale.ROOT);
    }
    return type.fields().stream()
        .map(field -> (type.kind() == Kind.STRUCT ? field.name() + ":" : "") + name(field.type()))
        .collect(Collectors.joining(",", type.kind().name().toLowerCase(Locale.ROOT) + "<", ">"));
  }
}

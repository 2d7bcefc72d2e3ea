package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A function that gives rows, as the unnesting of an array or map.
 *
 * @param outer whether an input row without elements is kept
 * @param outputs its columns, computed from the position and the element
 */
record Generator(
    Expr collection,
    boolean outer,
    Expr.Column position,
    Expr.Column element,
    List<NamedValue> outputs)
    implements Derivations.Step {
  static final List<String> NAMES =
      List.of(
          "explode",
          "explode_outer",
          "posexplode",
          "posexplode_outer",
          "inline",
          "inline_outer",
          "stack",
          "json_tuple");

  static boolean isGenerator(String name) {
    return NAMES.contains(name);
  }

  static Generator bind(ExpressionBinder binder, Expression.FunctionCall call, boolean outer) {
    Context context = binder.context();
    String name = call.name().replace("_outer", "");
    List<Expr> arguments = new CallBinder(binder).arguments(call);
    Expr collection =
        switch (name) {
          case "stack" -> stack(binder, call, arguments);
          case "json_tuple" ->
              context.call(
                  call.position(),
                  "array",
                  context.call(call.position(), "$json_tuple", arguments));
          default -> collection(call, arguments);
        };
    Expr.Column position = context.symbols().fresh(DataType.INT);
    Expr.Column element = context.symbols().fresh(collection.type().elementType());
    List<NamedValue> outputs = new ArrayList<>();
    if (name.equals("posexplode")) {
      outputs.add(new NamedValue("pos", position));
    }
    if (name.endsWith("explode") && collection.type().kind() == DataType.Kind.ARRAY) {
      outputs.add(new NamedValue("col", element));
    } else {
      outputs.addAll(Members.all(element));
    }
    return new Generator(
        collection, outer || !name.equals(call.name()), position, element, outputs);
  }

  @Override
  public List<Expr> inputs() {
    return List.of(collection);
  }

  @Override
  public Generator map(UnaryOperator<Expr> rewrite) {
    return new Generator(rewrite.apply(collection), outer, position, element, outputs);
  }

  Plan unnest(Symbols symbols, Plan input) {
    Operands operands = new Operands(symbols, input);
    int column = operands.position(collection);
    return operands.append(
        List.of(position, element), (algebra, rows) -> algebra.unnest(rows, column, outer));
  }

  private static Expr collection(Expression.FunctionCall call, List<Expr> arguments) {
    boolean inline = call.name().startsWith("inline");
    if (arguments.size() == 1) {
      DataType type = arguments.get(0).type();
      boolean collection = type.kind() == DataType.Kind.ARRAY || type.kind() == DataType.Kind.MAP;
      if (inline ? Members.holdsStructs(type) : collection) {
        return arguments.get(0);
      }
    }
    throw new SqlException(
        call.position(),
        "%s takes one %s, not %s"
            .formatted(
                call.name(),
                inline ? "array of structs" : "array or map",
                arguments.isEmpty() ? "nothing" : Exprs.types(arguments)));
  }

  /**
   * An array of so many structs, filled row by row from the other arguments and then with NULLs.
   */
  private static Expr stack(
      ExpressionBinder binder, Expression.FunctionCall call, List<Expr> arguments) {
    Context context = binder.context();
    Position at = call.position();
    long count = arguments.size() < 2 ? 0 : binder.wholeNumber(call.arguments().get(0));
    if (count < 1 || count > Short.MAX_VALUE) {
      throw new SqlException(
          at, "stack takes a number of rows from 1 to " + Short.MAX_VALUE + ", then their values");
    }
    List<Expr> values = arguments.subList(1, arguments.size());
    int width = (int) ((values.size() + count - 1) / count);
    List<Expr> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      List<NamedValue> members = new ArrayList<>();
      for (int column = 0; column < width; column++) {
        int index = row * width + column;
        members.add(
            new NamedValue(
                "col" + column, index < values.size() ? values.get(index) : Constants.NULL));
      }
      rows.add(Members.struct(context, at, members));
    }
    return context.call(at, "array", rows);
  }
}

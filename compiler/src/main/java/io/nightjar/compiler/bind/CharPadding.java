package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Position;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** CHAR(n) columns are strings that are filled with spaces when they are read and compared. */
final class CharPadding {
  private static final Set<String> COMPARISONS =
      Set.of(
          Forms.EQUAL,
          Forms.NOT_EQUAL,
          Forms.LESS,
          Forms.LESS_OR_EQUAL,
          Forms.GREATER,
          Forms.GREATER_OR_EQUAL,
          Forms.NULL_SAFE_EQUAL,
          Forms.IN);

  private CharPadding() {}

  /** Pads a table's CHAR columns, since files from elsewhere may hold shorter values. */
  static Rows read(Context context, Position position, Rows table, Map<String, Integer> lengths) {
    Operands operands = new Operands(context.symbols(), table.plan());
    List<Attribute> columns = new ArrayList<>();
    for (Attribute column : table.attributes()) {
      Integer length = lengths.get(column.name());
      if (length == null) {
        columns.add(column);
        continue;
      }
      Expr stored = column.column();
      Expr isShort =
          context.call(
              position,
              Forms.LESS,
              context.call(position, "length", stored),
              Expr.Literal.ofInt(length));
      Expr.Column padded =
          operands.column(
              context.call(
                  position, Forms.CASE, isShort, pad(context, position, stored, length), stored));
      context.symbols().setCharLength(padded, length);
      columns.add(column.withColumn(padded));
    }
    return new Rows(operands.plan(), columns);
  }

  /** The arguments of a call, brought to one length if it compares CHAR columns and constants. */
  static List<Expr> arguments(
      Context context, Position position, String function, List<Expr> arguments) {
    Symbols symbols = context.symbols();
    if (!COMPARISONS.contains(function)
        || arguments.stream().allMatch(value -> symbols.charLength(value) == 0)) {
      return arguments;
    }
    List<Integer> lengths = new ArrayList<>();
    for (Expr value : arguments) {
      if (symbols.charLength(value) > 0) {
        lengths.add(symbols.charLength(value));

      } else if (value.type().equals(DataType.STRING) && Exprs.isConstant(value)) {
        String text = Objects.toString(context.fold(position, value).value(), "");
        lengths.add(text.codePointCount(0, text.length()));
      } else {
        return arguments;
      }
    }
    int longest = Collections.max(lengths);
    return IntStream.range(0, arguments.size())
        .mapToObj(
            i ->
                lengths.get(i) == longest
                    ? arguments.get(i)
                    : pad(context, position, arguments.get(i), longest))
        .toList();
  }

  private static Expr pad(Context context, Position position, Expr value, int length) {
    Expr padded = context.call(position, "rpad", value, Expr.Literal.ofInt(length));
    return Exprs.isConstant(padded) ? context.fold(position, padded) : padded;
  }
}

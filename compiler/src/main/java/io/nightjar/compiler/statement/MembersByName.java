package io.nightjar.compiler.statement;

import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.compiler.bind.Members;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * For {@code INSERT ... BY NAME}: puts the members of structs, at any depth, in a column's order.
 */
record MembersByName(String column, Session session) {
  /** The depth counts the enclosing lambdas. */
  Expr arrange(Expr value, DataType target, int depth) {
    DataType type = value.type();
    if (type.kind() != target.kind() || type.equals(target)) {
      return value;
    }
    return switch (type.kind()) {
      case STRUCT -> struct(value, target, depth);
      case ARRAY -> {
        Expr.Parameter element = new Expr.Parameter(depth, type.elementType());
        Expr arranged = arrange(element, target.elementType(), depth + 1);
        yield call("transform", value, new Expr.Lambda(List.of(element), arranged));
      }
      case MAP -> {
        Expr entries =
            arrange(
                call("map_entries", value),
                call("map_entries", new Expr.Literal(null, target)).type(),
                depth);
        yield call("map_from_entries", entries);
      }
      default -> value;
    };
  }

  private Expr struct(Expr value, DataType target, int depth) {
    List<String> given = Field.names(value.type().fields());
    List<Expr> arguments = new ArrayList<>();
    for (Field wanted : target.fields()) {
      int index = Columns.indexOf(given, wanted.name());
      if (index < 0 || given.size() != target.fields().size()) {
        throw new UserException(
            "The column `%s` needs a struct with the members %s, not %s"
                .formatted(
                    column,
                    Suggestions.some(Field.names(target.fields())),
                    Suggestions.some(given)));
      }
      arguments.add(Expr.Literal.ofString(wanted.name()));
      arguments.add(arrange(Members.field(value, index), wanted.type(), depth));
    }
    Expr arranged = Functions.call("named_struct", arguments, session);
    return call(
        Forms.CASE, call(Forms.IS_NULL, value), new Expr.Literal(null, arranged.type()), arranged);
  }

  private Expr call(String function, Expr... arguments) {
    return Functions.call(function, List.of(arguments), session);
  }
}

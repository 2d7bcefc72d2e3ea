package io.nightjar.compiler.statement;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.compiler.parse.Sql;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Functions;
import java.util.ArrayList;
import java.util.List;

/** Makes a query's values fit the columns that they are stored in. */
final class StoreAssignment {
  private StoreAssignment() {}

  /** The value in the column's type. */
  static Expr cast(Expr value, ColumnDefinition column, StatementContext context) {
    Session session = context.session();
    if (context.state().settings().castsFreelyOnInsert()) {
      return Casts.legacy(value, column.type(), session);
    }
    try {
      return Casts.storeAssignment(value, column.type(), session);
    } catch (UserException unsafe) {
      if (session.ansi()) {
        throw new UserException(
            "The column `"
                + column.name()
                + "` is "
                + column.typeName()
                + " and cannot take a value of type "
                + value.type()
                + " without a CAST",
            unsafe);
      }
      return Casts.explicit(value, column.type(), session);
    }
  }

  /**
   * A value of the column's type, checked against its length and NOT NULL, and padded if a CHAR.
   */
  static Expr constrained(Expr value, ColumnDefinition column, Session session) {
    List<Expr> branches = new ArrayList<>();
    Expr result = value;
    if (column.notNull()) {
      branches.add(call(session, Forms.IS_NULL, value));
      branches.add(
          call(
              session,
              "raise_error",
              Expr.Literal.ofString(
                  "The column `" + column.name() + "` is NOT NULL, and a row has NULL for it")));
    }
    if (column.length() > 0) {
      // Spaces at the end may be cut off to make a value fit.
      Expr length = Expr.Literal.ofInt(column.length());
      branches.add(
          call(
              session,
              Forms.GREATER,
              call(session, "length", call(session, "rtrim", value)),
              length));
      branches.add(
          call(
              session,
              "raise_error",
              call(
                  session,
                  "concat",
                  Expr.Literal.ofString(
                      "The column `"
                          + column.name()
                          + "` is "
                          + column.typeName()
                          + ", and this value is too long for it: "),
                  value)));
      result =
          column.padded()
              ? call(session, "rpad", value, length, Expr.Literal.ofString(" "))
              : call(session, "substring", value, Expr.Literal.ofInt(1), length);
    }
    branches.add(result);
    return branches.size() == 1 ? result : Functions.call(Forms.CASE, branches, session);
  }

  /** What a column gets when an insert gives it nothing. */
  static Expr.Literal defaultValue(ColumnDefinition column, StatementContext context) {
    return column.defaultValue() == null
        ? new Expr.Literal(null, column.type())
        : context.constant(Sql.expression(column.defaultValue()), column.type());
  }

  private static Expr call(Session session, String function, Expr... arguments) {
    return Functions.call(function, List.of(arguments), session);
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.List;

/** {@code input_file_name()}: a column of a table that no name or star reaches. */
final class FileNames {
  private static final String COLUMN = Relation.WithFileNames.FUNCTION + "()";

  private FileNames() {}

  static Attribute column(Context context) {
    return new Attribute(List.of(), COLUMN, context.symbols().fresh(DataType.STRING), true);
  }

  /** Gives renamed rows the column that the original ones had. */
  static Rows keep(Rows original, Rows renamed) {
    List<Attribute> hidden = original.attributes().stream().filter(FileNames::isColumn).toList();
    return new Rows(renamed.plan(), Lists.concat(renamed.attributes(), hidden));
  }

  static Expr value(ExpressionBinder binder, Expression.FunctionCall call) {
    return binder.scopes().stream()
        .flatMap(scope -> scope.attributes().stream())
        .filter(FileNames::isColumn)
        .findFirst()
        .map(hidden -> binder.context().symbols().mention(hidden.column(), call))
        .orElseThrow(
            () ->
                new SqlException(
                    call.position(),
                    COLUMN
                        + " works only in a SELECT that reads one table or path directly: select it there, under an alias"));
  }

  private static boolean isColumn(Attribute attribute) {
    return attribute.qualifiedOnly() && attribute.name().equals(COLUMN);
  }
}

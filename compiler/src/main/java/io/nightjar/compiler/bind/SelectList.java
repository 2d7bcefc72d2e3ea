package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Binds the items of a SELECT. Each may use the aliases of those before it. */
final class SelectList {
  private final ExpressionBinder binder;
  private final Derivations derivations;
  private final Scope aliases = new Scope(List.of());
  private final List<Attribute> outputs = new ArrayList<>();

  /** A selected column keeps its table's name, for an ORDER BY after a set operation. */
  private final Map<Expr.Column, List<String>> qualifiers = new HashMap<>();

  private SelectList(Context context, Scope input, Clause clause, Derivations derivations) {
    binder = ExpressionBinder.of(context, clause, input, aliases);
    this.derivations = derivations;
    input.attributes().forEach(column -> qualifiers.put(column.column(), column.qualifier()));
  }

  static List<Attribute> bind(
      Context context,
      Scope input,
      Clause clause,
      Derivations derivations,
      QueryBody.Select select) {
    SelectList list = new SelectList(context, input, clause, derivations);
    select.items().forEach(list::add);
    if (list.outputs.isEmpty()) {
      throw new SqlException(select.position(), "This SELECT has no columns left");
    }
    return list.outputs;
  }

  private void add(QueryBody.SelectItem item) {
    List<NamedValue> values = values(item);
    List<String> names = item.aliases();
    if (!names.isEmpty() && names.size() != values.size()) {
      throw new SqlException(
          item.value().position(),
          "This item gives %d columns but has %d aliases".formatted(values.size(), names.size()));
    }
    for (int i = 0; i < values.size(); i++) {
      String name = names.isEmpty() ? values.get(i).name() : names.get(i);
      Expr.Column column = derivations.compute(values.get(i).value());
      List<String> qualifier =
          names.isEmpty() ? qualifiers.getOrDefault(column, List.of()) : List.of();
      outputs.add(new Attribute(qualifier, name, column, false));
      if (!names.isEmpty() || Exprs.isCall(values.get(i).value(), Forms.FIELD)) {
        aliases.add(Lists.last(outputs));
      }
    }
  }

  private List<NamedValue> values(QueryBody.SelectItem item) {
    Expression value = item.value();
    if (value instanceof Expression.Star star) {
      return Stars.expand(binder, star);
    }
    if (value instanceof Expression.FunctionCall call
        && Generator.isGenerator(call.name())
        && call.over() == null) {
      Generator generator = Generator.bind(binder, call, false);
      derivations.add(generator);
      return generator.outputs();
    }
    Expr bound = binder.bind(value);
    return List.of(new NamedValue(item.aliases().isEmpty() ? ColumnNames.of(value) : "", bound));
  }
}

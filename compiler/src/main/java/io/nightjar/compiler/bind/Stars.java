package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Expands {@code *}, {@code table.*} and {@code struct.*}. */
final class Stars {
  private Stars() {}

  static List<NamedValue> expand(ExpressionBinder binder, Expression.Star star) {
    Context context = binder.context();
    List<Attribute> columns = ofTable(binder, star);

    List<NamedValue> values = new ArrayList<>();
    if (columns.isEmpty()) {
      List<List<String>> excepted = Lists.map(star.except(), Expression.Name::parts);
      return without(context, star.position(), withoutTable(binder, star), excepted);
    }
    Scope scope = new Scope(columns);
    Map<Attribute, List<List<String>>> paths = new HashMap<>();
    for (Expression.Name name : star.except()) {
      Scope.Match match = scope.find(name).orElseThrow(() -> Scope.unknownColumn(name, columns));
      paths.computeIfAbsent(match.attribute(), column -> new ArrayList<>()).add(match.members());
    }
    for (Attribute column : columns) {
      Expression name = new Expression.Name(star.position(), List.of(column.name()));
      NamedValue value =
          new NamedValue(column.name(), context.symbols().mention(column.column(), name));
      prune(context, star.position(), value, paths.getOrDefault(column, List.of()))
          .ifPresent(values::add);
    }
    return values;
  }

  private static List<Attribute> ofTable(ExpressionBinder binder, Expression.Star star) {
    return binder.scopes().get(0).attributes().stream()
        .filter(attribute -> attribute.answersTo(star.qualifier()))
        .map(found -> new Attribute(found.qualifier(), found.name(), found.column(), false))
        .toList();
  }

  /** The members of a struct, or the columns of a table of the enclosing query. */
  private static List<NamedValue> withoutTable(ExpressionBinder binder, Expression.Star star) {
    if (star.qualifier().isEmpty()) {
      throw new SqlException(star.position(), "* stands for no columns here: add a FROM clause");
    }
    String written = String.join(".", star.qualifier());
    Optional<Expr> struct = binder.find(new Expression.Name(star.position(), star.qualifier()));
    Border outer = binder.context().outer();
    if (struct.isPresent() && struct.get().type().kind() == DataType.Kind.STRUCT) {
      return Members.all(struct.get());
    } else if (struct.isPresent()) {
      throw new SqlException(
          star.position(),
          "Cannot expand `%s.*`: it is %s, not a struct".formatted(written, struct.get().type()));
    } else if (outer != null) {
      Expression.Star whole = new Expression.Star(star.position(), star.qualifier(), List.of());
      return Lists.map(
          expand(outer.enclosing(), whole),
          column -> new NamedValue(column.name(), outer.pass(column.value())));
    }
    List<String> tables = binder.known().stream().flatMap(a -> a.qualifier().stream()).toList();
    throw new SqlException(
        star.position(),
        "Unknown table or struct `" + written + "`" + Suggestions.didYouMean(written, tables));
  }

  /** The members other than those that the paths lead to. */
  private static List<NamedValue> without(
      Context context, Position position, List<NamedValue> members, List<List<String>> paths) {
    DataType struct =
        DataType.struct(
            Lists.map(members, member -> new Field(member.name(), member.value().type())));
    Map<Integer, List<List<String>>> rests = new HashMap<>();
    for (List<String> path : paths) {
      rests
          .computeIfAbsent(Members.indexOf(position, struct, path.get(0)), i -> new ArrayList<>())
          .add(path.subList(1, path.size()));
    }
    List<NamedValue> kept = new ArrayList<>();
    for (int i = 0; i < members.size(); i++) {
      prune(context, position, members.get(i), rests.getOrDefault(i, List.of()))
          .ifPresent(kept::add);
    }
    return kept;
  }

  /** The value less what the paths lead to, where an empty path is all of it. */
  private static Optional<NamedValue> prune(
      Context context, Position position, NamedValue named, List<List<String>> paths) {
    if (paths.isEmpty()) {
      return Optional.of(named);
    }
    if (paths.contains(List.of())) {
      return Optional.empty();
    }
    Expr value = named.value();
    if (value.type().kind() != DataType.Kind.STRUCT) {
      throw new SqlException(
          position, "EXCEPT cannot drop a member of `" + named.name() + "`, which is not a struct");
    }
    List<NamedValue> rest = without(context, position, Members.all(value), paths);
    return Optional.of(new NamedValue(named.name(), Members.struct(context, position, rest)));
  }
}

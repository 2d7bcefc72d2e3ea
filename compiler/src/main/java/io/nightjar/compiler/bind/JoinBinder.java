package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.core.JoinRelType;
import org.jspecify.annotations.Nullable;

/** Binds one join of two bound sides. */
final class JoinBinder {
  private final Context context;
  private final Relation.Joined join;
  private final Rows left;

  private JoinBinder(Context context, Relation.Joined join) {
    this.context = context;
    this.join = join;
    left = FromBinder.bind(context, join.left());
  }

  static Rows bind(Context context, Relation.Joined join) {
    JoinBinder binder = new JoinBinder(context, join);
    return join.lateral() ? binder.lateral() : binder.plain();
  }

  private Rows plain() {
    Rows right = FromBinder.bind(context, join.right());
    if (join.natural() || !join.using().isEmpty()) {
      return using(right, join.natural() ? commonNames(right) : join.using());
    }
    Plan plan = left.plan().join(right.plan(), type(), condition(right));
    return new Rows(plan, type().projectsRight() ? both(right) : left.attributes());
  }

  private Rows lateral() {
    if (type() != JoinRelType.INNER && type() != JoinRelType.LEFT) {
      throw SqlException.unsupported(join.position(), "LATERAL in a " + join.kind() + " join");
    }
    if (join.natural() || !join.using().isEmpty()) {
      throw SqlException.unsupported(join.position(), "LATERAL with NATURAL or USING");
    }
    Rows generated = generated(join.right());
    if (generated != null) {
      return new Rows(generated.plan().filter(condition(generated)), both(generated));
    }
    Border border =
        new Border(ExpressionBinder.scalar(context, "a LATERAL subquery", left.attributes()));
    Rows right = FromBinder.bind(context.inside(border), join.right());
    return new Rows(
        left.plan().lateralJoin(border, right.plan(), type(), condition(right)), both(right));
  }

  /** A lateral generator needs no join, unless an outer join's condition can reject its rows. */
  private @Nullable Rows generated(Relation right) {
    if (right instanceof Relation.Alias alias) {
      Rows rows = generated(alias.input());
      return rows == null
          ? null
          : rows.named(alias.position(), List.of(alias.name()), alias.columns());
    }
    boolean outer = type() == JoinRelType.LEFT;
    boolean unconditional =
        join.condition() == null
            || (join.condition() instanceof Expression.Constant constant
                && constant.value().equals(Expr.Literal.TRUE));
    return right instanceof Relation.TableFunction function
            && Generator.isGenerator(function.name())
            && (unconditional || !outer)
        ? FromBinder.generate(context, left, function, outer)
        : null;
  }

  private List<Attribute> both(Rows right) {
    return Lists.concat(left.attributes(), right.attributes());
  }

  private Expr condition(Rows right) {
    return join.condition() == null
        ? Expr.Literal.TRUE
        : ExpressionBinder.scalar(context, "ON", both(right)).condition(join.condition());
  }

  private JoinRelType type() {
    return join.kind() == Relation.JoinKind.CROSS
        ? JoinRelType.INNER
        : JoinRelType.valueOf(join.kind().name());
  }

  private List<String> commonNames(Rows right) {
    Set<String> unmatched =
        new HashSet<>(Lists.map(right.visible(), column -> Scope.fold(column.name())));
    List<String> common = new ArrayList<>();
    for (Attribute column : left.visible()) {
      if (unmatched.remove(Scope.fold(column.name()))) {
        common.add(column.name());
      }
    }
    return common;
  }

  /** The shared columns come first, once. Each side's own can still be named with its table. */
  private Rows using(Rows right, List<String> names) {
    Position position = join.position();
    List<Attribute> leftKeys = Lists.map(names, name -> key(left, "left", name));
    List<Attribute> rightKeys = Lists.map(names, name -> key(right, "right", name));
    List<Expr> equalities = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      equalities.add(
          context.call(position, Forms.EQUAL, leftKeys.get(i).column(), rightKeys.get(i).column()));
    }
    Operands joined =
        new Operands(
            context.symbols(), left.plan().join(right.plan(), type(), Exprs.and(equalities)));
    List<Attribute> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Attribute kept = (type() == JoinRelType.RIGHT ? rightKeys : leftKeys).get(i);
      Expr value =
          type() == JoinRelType.FULL
              ? context.call(position, Forms.COALESCE, kept.column(), rightKeys.get(i).column())
              : kept.column();
      columns.add(Attribute.of(kept.name(), joined.column(value)));
    }
    for (Attribute column : type().projectsRight() ? both(right) : left.attributes()) {
      columns.add(
          leftKeys.contains(column) || rightKeys.contains(column) ? column.merged() : column);
    }
    return new Rows(joined.plan(), columns);
  }

  private Attribute key(Rows side, String which, String name) {
    List<String> known = Lists.map(side.visible(), Attribute::name);
    return new Scope(side.attributes())
        .find(new Expression.Name(join.position(), List.of(name)))
        .orElseThrow(
            () ->
                new SqlException(
                    join.position(),
                    "The USING column `%s` is not on the %s side of the join%s"
                        .formatted(name, which, Suggestions.didYouMean(name, known))))
        .attribute();
  }
}

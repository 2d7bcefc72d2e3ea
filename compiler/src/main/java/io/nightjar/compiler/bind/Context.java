package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.type.DataType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a query sees of the statement around it.
 *
 * @param commonTables by lower-case name; empty for one that is still being defined
 * @param outer the enclosing query, if this is a subquery that may refer to it
 * @param views the views being expanded, outermost first
 */
record Context(
    Environment environment,
    Symbols symbols,
    Map<String, Optional<Rows>> commonTables,
    @Nullable Border outer,
    List<List<String>> views) {

  static Context of(Environment environment) {
    return new Context(environment, new Symbols(), Map.of(), null, List.of());
  }

  Context withCommonTable(String name, Optional<Rows> rows) {
    Map<String, Optional<Rows>> tables = new HashMap<>(commonTables);
    tables.put(Scope.fold(name), rows);
    return new Context(environment, symbols, tables, outer, views);
  }

  Context inside(Border enclosing) {
    return new Context(environment, symbols, commonTables, enclosing, views);
  }

  Context inside(Environment.ViewEntry view) {
    return new Context(
        view.environment(), symbols, Map.of(), null, Lists.concat(views, List.of(view.name())));
  }

  Session session() {
    return environment.session();
  }

  /** Whether anything bound so far refers to an enclosing query. */
  boolean isCorrelated() {
    return outer != null
        && (!outer.parameters().isEmpty() || outer.enclosing().context().isCorrelated());
  }

  /** Whether the value comes from an enclosing query. */
  boolean isParameter(Expr.Column column) {
    return outer != null && outer.parameters().contains(column);
  }

  Expr call(Position position, String function, Expr... arguments) {
    return call(position, function, List.of(arguments));
  }

  Expr call(Position position, String function, List<? extends Expr> arguments) {
    List<Expr> padded = CharPadding.arguments(this, position, function, List.copyOf(arguments));
    Session session = Functions.isDeterministic(function) ? session() : withOwnSeed(session());
    return SqlException.at(position, () -> Functions.call(function, padded, session));
  }

  /** Two calls of a random function must not draw the same numbers. */
  private Session withOwnSeed(Session session) {
    long seed = new SplittableRandom(session.randomSeed() + symbols.nextNumber()).nextLong();
    return new Session(
        session.zone(), session.ansi(), session.startMicros(), seed, session.lastMapKeyWins());
  }

  Expr cast(Position position, Expr value, DataType type) {
    return value.type().equals(type)
        ? value
        : SqlException.at(position, () -> Casts.explicit(value, type, session()));
  }

  Expr.Literal fold(Position position, Expr constant) {
    return constant instanceof Expr.Literal literal
        ? literal
        : SqlException.at(position, () -> Evaluators.fold(constant, session()));
  }

  /** The type that values of all these types are widened to. */
  DataType commonType(Position position, String what, Collection<DataType> types) {
    List<DataType> distinct = types.stream().distinct().toList();
    if (distinct.size() == 1) {
      return distinct.get(0);
    }
    return Coercions.commonType(distinct, session().ansi())
        .orElseThrow(
            () ->
                new SqlException(
                    position,
                    "%s mixes the types %s: cast them to one type"
                        .formatted(
                            what,
                            distinct.stream()
                                .map(DataType::toString)
                                .collect(Collectors.joining(" and ")))));
  }
}

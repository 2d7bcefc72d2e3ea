package io.nightjar.compiler.bind;

import io.nightjar.compiler.algebra.Measure;
import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Plans an aggregation, and makes expressions over its input into expressions over its groups. */
final class Grouping {
  private final Context context;
  private final Position position;
  private final Plan input;
  private final GroupingSets groups;
  private final AggregateCalls aggregates;
  private final Map<Expr, Expr.Column> keyColumns = new LinkedHashMap<>();

  /** With grouping sets, the value of {@code grouping_id()}. */
  private final Expr.Column groupingId;

  Grouping(
      Context context,
      Position position,
      Plan input,
      GroupingSets groups,
      AggregateCalls aggregates) {
    this.context = context;
    this.position = position;
    this.input = input;
    this.groups = groups;
    this.aggregates = aggregates;
    groups.keys().forEach(key -> keyColumns.put(key, context.symbols().copyOf(key)));
    groupingId = context.symbols().fresh(DataType.BIGINT);
  }

  List<Expr> keys() {
    return groups.keys();
  }

  /** The groups, with every aggregate that has been bound so far. */
  Plan plan() {
    List<Expr.Column> outputs = new ArrayList<>(keyColumns.values());
    if (groups.sets().isEmpty()) {
      return aggregate(input, groups.keys(), outputs);
    }
    if (groups.sets().size() == 1) {
      return onlySet(groups.sets().get(0));
    }
    outputs.add(groupingId);
    boolean repeats = new HashSet<>(groups.sets()).size() < groups.sets().size();
    if (repeats) {
      outputs.add(context.symbols().fresh(DataType.INT));
    }
    List<Expr.Column> read = columnsRead();
    List<List<Expr>> projections = new ArrayList<>();
    for (Set<Expr> set : groups.sets()) {
      List<Expr> row = new ArrayList<>(read);
      groups
          .keys()
          .forEach(key -> row.add(set.contains(key) ? key : new Expr.Literal(null, key.type())));
      row.add(Expr.Literal.ofBigint(GroupingSets.absent(groups.keys(), set)));
      if (repeats) {
        row.add(Expr.Literal.ofInt(projections.size()));
      }
      projections.add(row);
    }
    return aggregate(input.expand(Lists.concat(read, outputs), projections), outputs, outputs);
  }

  /** Whether the value can be computed from the groups. */
  boolean covers(Expr value) {
    return Trees.columns(List.of(Trees.replace(value, keyColumns))).stream().noneMatch(input::has);
  }

  /**
   * Like {@link #rewrite}, for a whole select item, which may be a key even if it is a constant.
   */
  Expr rewriteItem(Expr value) {
    Expr key = keyColumns.get(value);
    return key == null ? rewrite(value) : key;
  }

  Expr rewrite(Expr value) {
    return Exprs.transform(
        Trees.replace(value, keyColumns),
        part -> part instanceof Expr.Column column ? ofGroups(column) : part);
  }

  private Expr ofGroups(Expr.Column column) {
    if (input.has(column)) {
      Optional<Expression> written = context.symbols().mentionOf(column);
      throw new SqlException(
          written.map(Expression::position).orElse(position),
          "Column `%s` is neither grouped nor aggregated: add it to GROUP BY, or wrap it in an aggregate such as max or any_value"
              .formatted(written.map(ColumnNames::of).orElse("?")));
    }
    AggregateCalls.GroupingCall call = aggregates.groupingCall(column);
    return call == null ? column : context.cast(position, groupingBits(call), column.type());
  }

  private Expr groupingBits(AggregateCalls.GroupingCall call) {
    Position at = call.written().position();
    String name = call.written().name();
    if (groups.sets().isEmpty()) {
      throw new SqlException(at, name + " needs GROUPING SETS, ROLLUP or CUBE");
    }
    if (call.arguments().isEmpty() || call.arguments().equals(groups.keys())) {
      return groupingId;
    }
    Expr bits = null;
    for (Expr argument : call.arguments()) {
      int index = groups.keys().indexOf(Trees.find(argument, groups.keys()).orElse(argument));
      if (index < 0) {
        throw new SqlException(at, "The arguments of " + name + " must be keys of GROUP BY");
      }
      Expr shift = Expr.Literal.ofInt(groups.keys().size() - 1 - index);
      Expr bit =
          context.call(
              at, "&", context.call(at, "shiftright", groupingId, shift), Expr.Literal.ofBigint(1));
      bits =
          bits == null
              ? bit
              : context.call(
                  at, "|", context.call(at, "shiftleft", bits, Expr.Literal.ofInt(1)), bit);
    }
    return Objects.requireNonNull(bits);
  }

  /** One set needs no copies of the rows, and if it is empty it has a row even for no input. */
  private Plan onlySet(Set<Expr> set) {
    List<Expr> present = groups.keys().stream().filter(set::contains).toList();
    List<Expr.Column> constants = new ArrayList<>(List.of(groupingId));
    List<Expr> values =
        new ArrayList<>(List.of(Expr.Literal.ofBigint(GroupingSets.absent(groups.keys(), set))));
    keyColumns.forEach(
        (key, column) -> {
          if (!set.contains(key)) {
            constants.add(column);
            values.add(new Expr.Literal(null, key.type()));
          }
        });
    return aggregate(
            input, present, Lists.map(present, key -> Objects.requireNonNull(keyColumns.get(key))))
        .extend(constants, values);
  }

  private List<Expr.Column> columnsRead() {
    List<Expr> operands = new ArrayList<>();
    for (AggregateCalls.Aggregation aggregation : aggregates.aggregations().keySet()) {
      operands.addAll(aggregation.arguments());
      operands.add(aggregation.filter());
    }
    return Trees.columns(operands).stream().filter(input::has).distinct().toList();
  }

  private Plan aggregate(Plan rows, List<? extends Expr> keys, List<Expr.Column> keyOutputs) {
    Operands operands = new Operands(context.symbols(), rows);
    List<Integer> keyPositions = operands.positions(Lists.map(keys, this::comparable));
    List<Measure> measures = new ArrayList<>();
    for (AggregateCalls.Aggregation call : aggregates.aggregations().keySet()) {
      boolean filtered = !call.filter().equals(Expr.Literal.TRUE);
      List<Expr> arguments =
          filtered
              ? Lists.map(call.arguments(), value -> guard(call.filter(), value))
              : call.arguments();
      measures.add(
          new Measure(
              call.function(),
              operands.positions(arguments),
              filtered ? operands.position(call.filter()) : -1,
              call.distinct()));
    }
    return operands
        .plan()
        .then(
            Lists.concat(keyOutputs, List.copyOf(aggregates.aggregations().values())),
            (algebra, below) -> algebra.aggregate(below, keyPositions, measures));
  }

  /** Equal maps may hold their entries in any order, so they are grouped with them sorted. */
  private Expr comparable(Expr key) {
    if (key.type().kind() != DataType.Kind.MAP) {
      return key;
    }
    Expr entries = context.call(position, "sort_array", context.call(position, "map_entries", key));
    return context.call(position, "map_from_entries", entries);
  }

  /** Keeps an argument from failing, as by dividing by zero, on a row that its filter rejects. */
  private static Expr guard(Expr filter, Expr argument) {
    return argument instanceof Expr.Call && Exprs.isDeterministic(filter)
        ? new Expr.Call(
            Forms.CASE,
            List.of(filter, argument, new Expr.Literal(null, argument.type())),
            argument.type())
        : argument;
  }
}

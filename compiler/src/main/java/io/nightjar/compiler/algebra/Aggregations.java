package io.nightjar.compiler.algebra;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.operator.window.WindowFunctions;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.PlanNode.AggregateCall;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Builds aggregations, turning DISTINCT aggregates into two plain levels. */
public final class Aggregations {
  private static final Set<String> IGNORES_DUPLICATES = Set.of("min", "max", "collect_set");
  private static final Set<String> ZERO_WHEN_EMPTY =
      Set.of("count", "count_if", "approx_count_distinct", "regr_count");
  private static final Set<String> LISTS = Set.of("collect_list", "collect_set", "array_agg");

  private record DistinctSet(List<Integer> columns, int filter) {
    static DistinctSet of(Measure measure) {
      return new DistinctSet(measure.arguments(), measure.filter());
    }
  }

  private final Session session;

  Aggregations(Session session) {
    this.session = session;
  }

  /** A call of an aggregate function over columns that need no cast. */
  AggregateCall call(
      String name, RelNode input, List<Integer> columns, List<Expr> options, int filter) {
    List<Expr> arguments = new ArrayList<>();
    columns.forEach(column -> arguments.add(Scalars.toExpr(Scalars.column(input, column))));
    arguments.addAll(options);
    return new AggregateCall(
        Aggregates.resolve(name, arguments, session).function(), columns, filter);
  }

  AggregateCall count(RelNode input, List<Integer> columns) {
    return call("count", input, columns, List.of(), -1);
  }

  /** The input with a column that numbers the rows of each partition from 1. */
  RelNode numberRows(RelNode input, List<Integer> partitionKeys, List<SortKey> order) {
    AggregateFunction rowNumber =
        WindowFunctions.resolve("row_number", List.of(), session).function();
    WindowCall.Frame frame =
        new WindowCall.Frame(true, new WindowCall.Unbounded(), new WindowCall.Offset(0));
    return new WindowRel(
        input, partitionKeys, order, List.of(new WindowCall(rowNumber, List.of(), frame)));
  }

  /** An aggregate's value where a missing group has made it NULL. */
  public static RexNode orValueOfNoRows(RexNode value, AggregateFunction function) {
    Object empty =
        ZERO_WHEN_EMPTY.contains(function.name())
            ? 0L
            : LISTS.contains(function.name()) ? List.of() : null;
    DataType type = function.resultType();
    return empty == null
        ? value
        : Scalars.call(
            Forms.COALESCE, type, List.of(value, Scalars.constant(new Expr.Literal(empty, type))));
  }

  RelNode aggregate(RelNode input, List<Integer> keys, List<Measure> measures) {
    List<DistinctSet> sets =
        measures.stream().filter(Aggregations::isDistinct).map(DistinctSet::of).distinct().toList();
    AggregateRel plain =
        new AggregateRel(input, keys, measures.stream().map(Aggregations::plain).toList());
    if (sets.isEmpty()) {
      return plain;
    }
    if (sets.size() > 1 || !measures.stream().allMatch(Aggregations::isDistinct)) {
      return throughCopies(input, keys, measures, sets);
    }
    List<Integer> used = plain.columnsUsed().asList();
    return plain.over(new AggregateRel(input, used, List.of()), used::indexOf);
  }

  /**
   * Copies each row once for each distinct set and once for the plain aggregates, with a tag. The
   * lower level groups by keys, tag and sets; the upper one reads each tag's rows.
   */
  private RelNode throughCopies(
      RelNode input, List<Integer> keys, List<Measure> measures, List<DistinctSet> sets) {
    List<Integer> setColumns = new ArrayList<>();
    for (DistinctSet set : sets) {
      setColumns.addAll(columnsOf(set));
    }
    setColumns = setColumns.stream().distinct().toList();
    AggregateRel plain =
        new AggregateRel(
            input,
            List.of(),
            measures.stream()
                .filter(measure -> !isDistinct(measure))
                .map(Aggregations::plain)
                .toList());
    List<Integer> plainColumns = plain.columnsUsed().asList();

    List<List<RexNode>> copies = new ArrayList<>();
    for (int tag = 0; tag < sets.size() + (plain.calls.isEmpty() ? 0 : 1); tag++) {
      boolean forPlain = tag == sets.size();
      List<RexNode> copy = new ArrayList<>(keptOrNull(input, keys, keys));
      copy.add(Scalars.constant(Expr.Literal.ofInt(tag)));
      copy.addAll(keptOrNull(input, setColumns, forPlain ? List.of() : columnsOf(sets.get(tag))));
      copy.addAll(keptOrNull(input, plainColumns, forPlain ? plainColumns : List.of()));
      copies.add(copy);
    }
    int firstSetColumn = keys.size() + 1;
    int groupWidth = firstSetColumn + setColumns.size();
    RelNode expanded = new ExpandRel(input, copies);
    RelNode lower =
        new AggregateRel(
            expanded,
            Relations.range(0, groupWidth),
            plain.over(expanded, column -> groupWidth + plainColumns.indexOf(column)).calls);

    List<RexNode> belongs = new ArrayList<>();
    for (int tag = 0; tag <= sets.size(); tag++) {
      RexNode tagged =
          Scalars.condition(
              Forms.EQUAL,
              Scalars.column(lower, keys.size()),
              Scalars.constant(Expr.Literal.ofInt(tag)));
      int filter = tag < sets.size() ? sets.get(tag).filter() : -1;
      belongs.add(
          filter < 0
              ? tagged
              : Scalars.and(
                  List.of(
                      tagged, Scalars.column(lower, firstSetColumn + setColumns.indexOf(filter)))));
    }
    int firstFlag = Relations.width(lower);
    List<AggregateCall> calls = new ArrayList<>();
    List<RexNode> outputs = new ArrayList<>(Scalars.columns(lower).subList(0, keys.size()));
    int nextPlain = groupWidth;
    for (Measure measure : measures) {
      RexNode result = Scalars.column(outputs.size(), measure.function().resultType());
      if (isDistinct(measure)) {
        List<Integer> arguments =
            measure.arguments().stream()
                .map(setColumns::indexOf)
                .map(at -> firstSetColumn + at)
                .toList();
        calls.add(
            new AggregateCall(
                measure.function(), arguments, firstFlag + sets.indexOf(DistinctSet.of(measure))));
        outputs.add(result);
      } else {
        calls.add(
            call(
                "first",
                lower,
                List.of(nextPlain++),
                List.of(Expr.Literal.TRUE),
                firstFlag + sets.size()));
        outputs.add(orValueOfNoRows(result, measure.function()));
      }
    }
    return Relations.project(
        new AggregateRel(Relations.append(lower, belongs), Relations.range(0, keys.size()), calls),
        outputs);
  }

  private static List<Integer> columnsOf(DistinctSet set) {
    return set.filter() < 0
        ? set.columns()
        : Relations.concat(set.columns(), List.of(set.filter()));
  }

  private static List<RexNode> keptOrNull(
      RelNode input, List<Integer> columns, List<Integer> kept) {
    List<RexNode> values = new ArrayList<>();
    for (int column : columns) {
      RexNode value = Scalars.column(input, column);
      values.add(kept.contains(column) ? value : Scalars.nullOf(SqlType.typeOf(value)));
    }
    return values;
  }

  private static boolean isDistinct(Measure measure) {
    return measure.distinct() && !IGNORES_DUPLICATES.contains(measure.function().name());
  }

  private static AggregateCall plain(Measure measure) {
    return new AggregateCall(measure.function(), measure.arguments(), measure.filter());
  }
}

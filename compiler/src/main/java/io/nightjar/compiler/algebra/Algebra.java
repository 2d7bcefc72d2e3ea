package io.nightjar.compiler.algebra;

import static java.util.Objects.requireNonNull;

import com.google.common.math.BigIntegerMath;
import io.nightjar.catalog.TableSnapshot;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Builds one statement's relations in Calcite's algebra, from typed {@link Expr}s.
 *
 * <p>An {@link Expr.Column} is a position in the operator's input. Relations are immutable and may
 * be used more than once; the names of their columns mean nothing. Subqueries and outer references
 * are expressions made here, which {@link #filter}, {@link #project} and {@link #join} turn into
 * joins at once. Constants are folded.
 */
public final class Algebra {
  private final Session session;
  private final RelOptCluster cluster;
  private final Simplifier simplifier;
  private final Aggregations aggregations;
  private final List<Subquery> subqueries = new ArrayList<>();
  private int correlations;

  public Algebra(Session session) {
    this.session = session;
    cluster = RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Scalars.BUILDER);
    simplifier = new Simplifier(session);
    aggregations = new Aggregations(session);
  }

  public Session session() {
    return session;
  }

  public Simplifier simplifier() {
    return simplifier;
  }

  public static List<DataType> types(RelNode relation) {
    return Field.types(SqlType.fields(relation));
  }

  /** A token for the row that the subqueries of one clause refer to. */
  public Correlation newCorrelation() {
    return new Correlation(correlations++);
  }

  /** Inside a subquery, at any depth: a column of an enclosing operator's input. */
  public Expr outerColumn(Correlation correlation, int column, DataType type) {
    return Placeholders.outer(correlation, column, type);
  }

  /**
   * The only value of a relation with one column, or NULL. The correlation stands for the input of
   * the operator that gets this expression; the same holds for EXISTS and IN.
   */
  public Expr scalarSubquery(RelNode relation, Correlation correlation) {
    return subquery(
        new Subquery(Subquery.Kind.SCALAR, relation, correlation),
        List.of(),
        types(relation).get(0));
  }

  public Expr exists(RelNode relation, Correlation correlation) {
    return subquery(
        new Subquery(Subquery.Kind.EXISTS, relation, correlation), List.of(), DataType.BOOLEAN);
  }

  /** Whether the values, which have the types of the relation's columns, are one of its rows. */
  public Expr in(List<Expr> values, RelNode relation, Correlation correlation) {
    return subquery(
        new Subquery(Subquery.Kind.IN, shared(relation), correlation), values, DataType.BOOLEAN);
  }

  /** The stored columns, then the partition columns. */
  public RelNode scan(TableSnapshot table) {
    return new ScanRel(
        cluster, table, Relations.range(0, ScanRel.allColumns(table).size()), Scalars.TRUE);
  }

  /** Rows of boxed values. One row of no columns is the input of a SELECT without FROM. */
  public RelNode values(List<DataType> types, List<List<@Nullable Object>> rows) {
    List<Field> fields = new ArrayList<>();
    types.forEach(type -> fields.add(new Field("col" + (fields.size() + 1), type)));
    return new ValuesRel(cluster, fields, rows);
  }

  /** The BIGINTs from {@code start} up to but not including {@code end}, by a step other than 0. */
  public RelNode range(long start, long end, long step) {
    BigInteger count =
        BigIntegerMath.divide(
            BigInteger.valueOf(end).subtract(BigInteger.valueOf(start)),
            BigInteger.valueOf(step),
            RoundingMode.CEILING);
    return new RangeRel(
        cluster,
        start,
        step,
        count.max(BigInteger.ZERO).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue());
  }

  /** A relation that several readers will use, such as a CTE: all of them see the same rows. */
  public RelNode shared(RelNode relation) {
    return Relations.repeatable(relation);
  }

  public RelNode filter(RelNode input, Expr condition) {
    Map<Boolean, List<RexNode>> bySubquery =
        Scalars.conjuncts(convert(condition)).stream()
            .collect(Collectors.partitioningBy(Algebra::hasSubquery));
    SubqueryRemover remover =
        remover(Relations.filter(input, requireNonNull(bySubquery.get(false))));
    requireNonNull(bySubquery.get(true)).forEach(remover::require);
    return Relations.firstColumns(remover.relation(), Relations.width(input));
  }

  public RelNode project(RelNode input, List<Expr> columns) {
    SubqueryRemover remover = remover(input);
    List<RexNode> converted = remover.visitList(columns.stream().map(this::convert).toList());
    return Relations.project(remover.relation(), converted);
  }

  /**
   * An INNER, LEFT, RIGHT, FULL, SEMI or ANTI join. The condition reads the left columns, then the
   * right ones; a semi or anti join gives only the left ones.
   */
  public RelNode join(RelNode left, RelNode right, JoinRelType type, Expr condition) {
    RexNode converted = convert(condition);
    if (!hasSubquery(converted)) {
      return Relations.join(left, right, type, List.of(converted));
    }
    return type == JoinRelType.INNER
        ? filter(Relations.join(left, right, type, List.of()), condition)
        : new JoinSubqueries(left, right, subqueries).join(type, converted, aggregations);
  }

  /** An INNER or LEFT join whose right side refers to the left one through the correlation. */
  public RelNode lateralJoin(
      RelNode left, Correlation correlation, RelNode right, JoinRelType type, Expr condition) {
    Decorrelator decorrelator = new Decorrelator(left, correlation, aggregations);
    if (type == JoinRelType.INNER) {
      return filter(decorrelator.join(right, type, List.of()), condition);
    }
    RexNode converted = convert(condition);
    if (hasSubquery(converted)) {
      throw new UserException(
          "a subquery in the ON clause of LEFT JOIN LATERAL is not supported; move it into the lateral query");
    }
    return decorrelator.join(right, type, Scalars.conjuncts(converted));
  }

  /** The key columns, then each measure. Without keys it has exactly one row. */
  public RelNode aggregate(RelNode input, List<Integer> keys, List<Measure> measures) {
    return aggregations.aggregate(input, keys, measures);
  }

  public RelNode distinct(RelNode input) {
    return Relations.distinct(input);
  }

  /** The input's columns, then one for each call. */
  public RelNode window(
      RelNode input, List<Integer> partitionKeys, List<SortKey> order, List<WindowCall> calls) {
    return new WindowRel(input, partitionKeys, order, calls);
  }

  /** Each row once for each projection. All projections have the same types. */
  public RelNode expand(RelNode input, List<List<Expr>> projections) {
    List<Expr> computed =
        projections.stream()
            .flatMap(List::stream)
            .filter(column -> !(column instanceof Expr.Literal))
            .distinct()
            .toList();
    RelNode below = project(input, computed);
    Function<Expr, RexNode> reference =
        column ->
            column instanceof Expr.Literal
                ? Scalars.toRex(column)
                : Scalars.column(below, computed.indexOf(column));
    return new ExpandRel(
        below,
        projections.stream().map(columns -> columns.stream().map(reference).toList()).toList());
  }

  /** The input's columns, then position and element, as {@link PlanNode.Unnest} describes. */
  public RelNode unnest(RelNode input, int column, boolean outer) {
    return new UnnestRel(input, column, outer);
  }

  /** The inputs of a set operation have the same types. */
  public RelNode unionAll(List<RelNode> inputs) {
    return Relations.union(inputs);
  }

  public RelNode intersect(RelNode left, RelNode right, boolean all) {
    return matchRows(left, right, JoinRelType.SEMI, all);
  }

  public RelNode except(RelNode left, RelNode right, boolean all) {
    return matchRows(left, right, JoinRelType.ANTI, all);
  }

  /** The order lasts through projections, filters and limits. */
  public RelNode sort(RelNode input, List<SortKey> order) {
    return new SortRel(input, order, 0, SortRel.NO_LIMIT);
  }

  /** At most {@code count} rows, or {@link SortRel#NO_LIMIT}, after the first {@code offset}. */
  public RelNode limit(RelNode input, long offset, long count) {
    if (input instanceof Project project && !(project.getInput() instanceof Project)) {
      return Relations.mapInputs(project, below -> limit(below, offset, count));
    }
    return input instanceof SortRel sort && !sort.dropsRows()
        ? new SortRel(sort.getInput(), sort.order, offset, count)
        : new SortRel(input, List.of(), offset, count);
  }

  /** DISTRIBUTE BY, SORT BY and the hints on task counts, as {@link DistributeRel} describes. */
  public RelNode distribute(RelNode input, List<Integer> keys, int tasks, List<SortKey> order) {
    return new DistributeRel(input, keys, tasks, order);
  }

  /** Marks a table or subquery that a join hint names. */
  public RelNode hint(RelNode input, JoinHint hint) {
    return new HintRel(input, hint);
  }

  /** With ALL, the nth copy of a row on the left matches the nth copy on the right. */
  private RelNode matchRows(RelNode left, RelNode right, JoinRelType type, boolean all) {
    List<Integer> columns = Relations.range(0, Relations.width(left));
    RelNode leftRows =
        all ? aggregations.numberRows(left, columns, List.of()) : Relations.distinct(left);
    RelNode rightRows = all ? aggregations.numberRows(right, columns, List.of()) : right;
    List<Integer> keys = Relations.range(0, Relations.width(leftRows));
    return Relations.select(
        Relations.join(leftRows, rightRows, type, Relations.sameValues(leftRows, keys, keys)),
        columns);
  }

  private Expr subquery(Subquery subquery, List<Expr> values, DataType type) {
    subqueries.add(subquery);
    return Placeholders.subquery(subqueries.size() - 1, values, type);
  }

  private SubqueryRemover remover(RelNode input) {
    return new SubqueryRemover(input, subqueries::get, aggregations);
  }

  private RexNode convert(Expr expression) {
    return simplifier.simplify(Scalars.toRex(expression));
  }

  private static boolean hasSubquery(RexNode expression) {
    return Scalars.contains(expression, Placeholders::isSubquery);
  }
}

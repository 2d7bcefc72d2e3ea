package io.nightjar.compiler.algebra;

import io.nightjar.runtime.expr.Forms;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.Util;

/**
 * Decorrelates any relation by computing it once for every distinct value of the outer columns that
 * it reads (Neumann and Kemper, "Unnesting Arbitrary Queries").
 *
 * <p>Each result has the relation's columns, then the domain's.
 */
final class DomainJoin {
  private final OuterReferences references;
  private final Aggregations aggregations;
  private final List<Integer> outerColumns;
  private final RelNode domain;

  DomainJoin(
      OuterReferences references,
      Aggregations aggregations,
      RelNode outer,
      List<Integer> outerColumns) {
    this.references = references;
    this.aggregations = aggregations;
    this.outerColumns = outerColumns;
    domain = Relations.distinct(Relations.select(outer, outerColumns));
  }

  RelNode push(RelNode relation) {
    if (!references.occurIn(relation)) {
      return Relations.join(relation, domain, JoinRelType.INNER, List.of());
    }
    if (relation instanceof Join join) {
      return pushThroughJoin(join);
    }
    if (relation instanceof Union) {
      return Relations.union(relation.getInputs().stream().map(this::push).toList());
    }
    int inputWidth = Relations.width(relation.getInput(0));
    RelNode input = push(relation.getInput(0));
    if (relation instanceof Filter filter) {
      return Relations.filter(input, List.of(bind(filter.getCondition(), inputWidth)));
    }
    if (relation instanceof Project project) {
      List<RexNode> columns = new ArrayList<>();
      project.getProjects().forEach(column -> columns.add(bind(column, inputWidth)));
      columns.addAll(Util.skip(Scalars.columns(input), inputWidth));
      return Relations.project(input, columns);
    }
    RelNode grouped = Grouping.perGroup((UnaryRel) relation, input, aggregations);
    return relation instanceof AggregateRel aggregate && aggregate.keys.isEmpty()
        ? withEmptyGroups(aggregate, grouped)
        : grouped;
  }

  /** An aggregation without keys gives a row even for an outer value that has none. */
  private RelNode withEmptyGroups(AggregateRel aggregate, RelNode grouped) {
    int size = outerColumns.size();
    RelNode joined =
        Relations.join(
            domain,
            grouped,
            JoinRelType.LEFT,
            Relations.sameValues(domain, domainAt(0), domainAt(aggregate.calls.size())));
    List<RexNode> columns = new ArrayList<>();
    for (int call = 0; call < aggregate.calls.size(); call++) {
      columns.add(
          Aggregations.orValueOfNoRows(
              Scalars.column(joined, size + call), aggregate.calls.get(call).function()));
    }
    columns.addAll(Scalars.columns(domain));
    return Relations.project(joined, columns);
  }

  private RelNode pushThroughJoin(Join join) {
    int leftWidth = Relations.width(join.getLeft());
    int rightWidth = Relations.width(join.getRight());
    int size = outerColumns.size();
    boolean full = join.getJoinType() == JoinRelType.FULL;
    boolean onBothSides = full || references.occurIn(join.getRight());
    RelNode left = push(join.getLeft());
    RelNode right = onBothSides ? push(join.getRight()) : join.getRight();
    List<RexNode> conjuncts = new ArrayList<>();
    conjuncts.add(bind(RexUtil.shift(join.getCondition(), leftWidth, size), leftWidth));
    if (onBothSides) {
      conjuncts.addAll(Relations.sameValues(left, domainAt(leftWidth), domainAt(rightWidth)));
    }
    RelNode joined = Relations.join(left, right, join.getJoinType(), conjuncts);
    if (!join.getJoinType().projectsRight()) {
      return joined;
    }
    List<RexNode> all = Scalars.columns(joined);
    List<RexNode> columns = new ArrayList<>(all.subList(0, leftWidth));
    columns.addAll(all.subList(leftWidth + size, leftWidth + size + rightWidth));
    for (int column : domainAt(leftWidth)) {
      RexNode value = all.get(column);
      columns.add(
          full
              ? Scalars.call(
                  Forms.COALESCE,
                  SqlType.typeOf(value),
                  List.of(value, all.get(column + size + rightWidth)))
              : value);
    }
    return Relations.project(joined, columns);
  }

  private List<Integer> domainAt(int first) {
    return Relations.range(first, first + outerColumns.size());
  }

  private RexNode bind(RexNode expression, int firstDomainColumn) {
    return references.replace(
        expression,
        (column, type) -> Scalars.column(firstDomainColumn + outerColumns.indexOf(column), type));
  }
}

package io.nightjar.compiler.cost;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.algebra.ExpandRel;
import io.nightjar.compiler.algebra.JoinKeys;
import io.nightjar.compiler.algebra.MeasuredRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.RangeRel;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.SortRel;
import io.nightjar.compiler.algebra.UnnestRel;
import io.nightjar.compiler.algebra.ValuesRel;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.stages.graph.StageSize;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.Util;

/** Estimates relations, each once and only when asked. */
public final class Estimator {
  private static final double ELEMENTS_PER_ARRAY = 4;
  private static final double MOSTLY_FREQUENT = 0.9;

  private final TableFiles files;
  private final RememberedSizes memory;
  private final IdentityHashMap<RelNode, Estimate> known = new IdentityHashMap<>();

  public Estimator(TableFiles files, Experience experience) {
    this.files = files;
    memory = new RememberedSizes(files, experience);
  }

  public RememberedSizes memory() {
    return memory;
  }

  public Estimate of(RelNode relation) {
    Estimate estimate = known.get(relation);
    if (estimate == null) {
      estimate = memory.correct(relation, compute(relation));
      known.put(relation, estimate);
    }
    return estimate;
  }

  private Estimate compute(RelNode relation) {
    if (relation instanceof ScanRel scan) {
      return files.estimate(scan);
    }
    if (relation instanceof ValuesRel values) {
      return extended(relation, values.rows.size(), List.of());
    }
    if (relation instanceof RangeRel range) {
      double first = (double) range.start;
      double last = first + (double) range.step * (range.count - 1);
      return new Estimate(
          (double) range.count,
          List.of(
              new Estimate.Column(
                  (double) range.count,
                  0,
                  Math.min(first, last),
                  Math.max(first, last),
                  Long.BYTES,
                  (double) range.count)));
    }
    if (relation instanceof MeasuredRel measured) {
      return measured(of(measured.origin), measured.size);
    }
    if (relation instanceof Join join) {
      return JoinEstimates.of(
          join.getJoinType(), JoinKeys.of(join), of(join.getLeft()), of(join.getRight()));
    }
    if (relation instanceof Union) {
      return stacked(relation.getInputs().stream().map(this::of).toList());
    }
    return overInput(relation, of(relation.getInput(0)));
  }

  private static Estimate overInput(RelNode relation, Estimate input) {
    if (relation instanceof Filter filter) {
      return Selectivity.filter(input, filter.getCondition());
    }
    if (relation instanceof Project project) {
      return projected(project.getProjects(), input);
    }
    if (relation instanceof ExpandRel expand) {
      return stacked(
          expand.projections.stream().map(columns -> projected(columns, input)).toList());
    }
    if (relation instanceof AggregateRel aggregate) {
      return extended(
          relation,
          input.groups(aggregate.keys),
          aggregate.keys.stream()
              .map(key -> input.column(key).withSpread(Spread.UNKNOWN))
              .toList());
    }
    if (relation instanceof SortRel sort) {
      return input.withRows(Math.min(input.rows(), (double) sort.limit));
    }
    if (relation instanceof PersistRel) {
      // Its keys may filter another input, which then has only their values.
      return new Estimate(
          input.rows(),
          input.columns().stream().map(column -> column.atMost(input.rows())).toList());
    }
    return extended(
        relation,
        input.rows() * (relation instanceof UnnestRel ? ELEMENTS_PER_ARRAY : 1),
        input.columns());
  }

  private static Estimate projected(List<RexNode> columns, Estimate input) {
    return new Estimate(
        input.rows(), columns.stream().map(column -> ColumnEstimates.of(column, input)).toList());
  }

  /** An estimate that knows a relation's first columns and nothing about the others. */
  private static Estimate extended(RelNode relation, double rows, List<Estimate.Column> first) {
    List<Estimate.Column> columns = new ArrayList<>(first);
    Util.skip(Algebra.types(relation), first.size())
        .forEach(type -> columns.add(Estimate.Column.unknown(type, rows)));
    return new Estimate(rows, columns);
  }

  private static Estimate stacked(List<Estimate> parts) {
    double[] partRows = parts.stream().mapToDouble(Estimate::rows).toArray();
    double rows = Arrays.stream(partRows).sum();
    List<Estimate.Column> columns = new ArrayList<>();
    for (int index = 0; index < parts.get(0).columns().size(); index++) {
      Estimate.Column sum = parts.get(0).column(index);
      for (Estimate part : Util.skip(parts)) {
        Estimate.Column column = part.column(index);
        sum =
            new Estimate.Column(
                // Branches tend to share keys, and to differ in the constants that label them.
                column.distinct() == 1
                    ? sum.distinct() + 1
                    : Math.max(sum.distinct(), column.distinct()),
                Math.max(sum.nullFraction(), column.nullFraction()),
                Math.min(sum.min(), column.min()),
                Math.max(sum.max(), column.max()),
                Math.max(sum.bytes(), column.bytes()),
                sum.tableRows() + column.tableRows());
      }
      int position = index;
      columns.add(
          sum.withSpread(
              Spread.stacked(
                  parts.stream().map(part -> part.column(position).spread()).toList(), partRows)));
    }
    return new Estimate(rows, columns);
  }

  private static Estimate measured(Estimate forecast, StageSize size) {
    double rows = (double) size.rows();
    double growth = Math.max(1, rows / forecast.rows());
    double widthScale = size.bytes() / (Math.max(1, rows) * forecast.width());
    List<Estimate.Column> columns = new ArrayList<>();
    for (Estimate.Column column : forecast.columns()) {
      // A column that was to be unique still is; one with few values has no more of them.
      boolean unique = column.distinct() >= forecast.rows() / 2;
      Estimate.Column resized =
          column
              .withDistinct(
                  unique
                      ? Math.max(column.distinct(), Math.min(column.distinct() * growth, rows))
                      : column.distinct())
              .withSize(column.bytes() * widthScale, Math.max(column.tableRows(), rows));
      if (!size.columns().isEmpty()) {
        Distribution seen = size.columns().get(columns.size());
        resized = resized.withNullFraction(seen.nullFraction()).withSpread(Spread.known(seen));
        double frequentShare =
            seen.frequent().stream().mapToDouble(Distribution.Frequent::share).sum();
        if (frequentShare > MOSTLY_FREQUENT) {
          // So few values would make a join on them explode, whatever the table's statistics say.
          resized = resized.withDistinct(seen.frequent().size() / frequentShare);
        }
      }
      columns.add(resized);
    }
    return new Estimate(rows, columns);
  }
}

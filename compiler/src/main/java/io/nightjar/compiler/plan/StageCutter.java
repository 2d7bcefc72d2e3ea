package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.AggregateRel;
import io.nightjar.compiler.algebra.DistributeRel;
import io.nightjar.compiler.algebra.ExpandRel;
import io.nightjar.compiler.algebra.HintRel;
import io.nightjar.compiler.algebra.LeafRel;
import io.nightjar.compiler.algebra.MeasuredRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.Relations;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.SortRel;
import io.nightjar.compiler.algebra.UnnestRel;
import io.nightjar.compiler.algebra.WindowRel;
import io.nightjar.compiler.cost.Estimate;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Chooses physical operators for a query and cuts them into as few stages as it can. */
final class StageCutter {
  /** Beyond this, sorting everything in parallel beats keeping the first rows in each task. */
  private static final long MAX_TOP_ROWS = 1_000_000;

  /** How many partitions a task may write at once without sorting its rows. */
  private static final int MAX_UNSORTED_PARTITIONS = 8;

  private final Estimator estimator;
  private final Resources resources;
  private final Exchanges exchanges;
  private final Scans scans;
  private final Joins joins;
  private final IdentityHashMap<RelNode, Fragment> persisted = new IdentityHashMap<>();

  private StageCutter(PlanningContext context) {
    estimator = context.estimator();
    resources = context.resources();
    exchanges = new Exchanges(context.session(), resources, estimator);
    scans = new Scans(context.files(), exchanges);
    joins = new Joins(estimator, context.costs(), exchanges);
  }

  /** The stages, each after its inputs. The last writes to the sink. */
  static List<Cut> cut(RelNode query, Sink sink, PlanningContext context) {
    StageCutter cutter = new StageCutter(context);
    Fragment result = cutter.plan(query);
    cutter.exchanges.finish(
        sink instanceof Sink.TableFiles files ? cutter.byPartition(result, files) : result, sink);
    return cutter.exchanges.cuts();
  }

  private Fragment plan(RelNode relation) {
    if (relation instanceof LeafRel leaf) {
      return scans.plan(leaf);
    }
    if (relation instanceof Filter filter) {
      return filter.getInput() instanceof ScanRel scan
              && Scans.canFilter(scan, filter.getCondition())
          ? scans.scan(scan, filter, filter.getCondition())
          : Pipelines.filter(plan(filter.getInput()), filter);
    }
    if (relation instanceof Project project) {
      return project(project);
    }
    if (relation instanceof Join join) {
      return join(join, join, Relations.range(0, Relations.width(join)));
    }
    if (relation instanceof Union) {
      return union(relation);
    }
    return relation instanceof PersistRel
        ? persist(relation)
        : unary(relation, plan(relation.getInput(0)));
  }

  private Fragment unary(RelNode relation, Fragment input) {
    if (relation instanceof AggregateRel aggregate) {
      return aggregate(aggregate, input);
    }
    if (relation instanceof SortRel sort) {
      return sort(sort, input);
    }
    if (relation instanceof WindowRel window) {
      return Pipelines.window(group(input, window.partitionKeys), window);
    }
    if (relation instanceof HintRel) {
      return input.map(relation, UnaryOperator.identity());
    }
    if (relation instanceof DistributeRel distribute) {
      return distribute(distribute, input);
    }
    return relation instanceof ExpandRel expand
        ? Pipelines.expand(input, expand)
        : Pipelines.unnest(input, (UnnestRel) relation);
  }

  private Fragment project(Project project) {
    List<RexNode> columns = project.getProjects();
    if (project.getInput() instanceof Join join
        && columns.stream().allMatch(RexInputRef.class::isInstance)) {
      return join(
          join,
          project,
          columns.stream().map(column -> ((RexInputRef) column).getIndex()).toList());
    }
    return Pipelines.project(plan(project.getInput()), project, columns);
  }

  private Fragment join(Join join, RelNode output, List<Integer> outputs) {
    return joins.plan(join, plan(join.getLeft()), plan(join.getRight()), output, outputs);
  }

  private Fragment persist(RelNode relation) {
    Fragment fragment = persisted.get(relation);
    if (fragment == null) {
      int firstCut = exchanges.cuts().size();
      fragment = exchanges.persistFirst(plan(relation.getInput(0)), relation, firstCut);
      persisted.put(relation, fragment);
    }
    return fragment;
  }

  private Fragment union(RelNode union) {
    List<Fragment> branches = union.getInputs().stream().map(this::plan).toList();
    double sourceBytes = branches.stream().mapToDouble(Fragment::sourceBytes).sum();
    boolean oneTask =
        branches.stream().allMatch(Fragment::isSingle)
            && (branches.stream().anyMatch(Fragment::isInReducers)
                || exchanges.isSmall(sourceBytes / resources.slots()));
    if (oneTask) {
      List<Operator> roots = branches.stream().map(Fragment::root).toList();
      Fragment merged =
          Fragment.reading(
              new Operator.Step(union, () -> "union all", roots, PlanNode.Union::new), 0, false);
      return branches.stream().reduce(merged, (sum, branch) -> sum.absorbing(branch, 0));
    }
    List<Fragment> maps = branches.stream().map(exchanges::inMaps).toList();
    List<Operator.Pipeline> pipelines =
        maps.stream().flatMap(branch -> branch.pipelines().stream()).toList();
    return maps.stream()
        .reduce(
            new Fragment(union, pipelines, 0, List.of(), 0, 0),
            (sum, branch) -> sum.absorbing(branch, 0));
  }

  private Fragment aggregate(AggregateRel aggregate, Fragment input) {
    if (input.groups(aggregate.keys) || aggregate.step == PlanNode.Step.FINAL) {
      return Pipelines.aggregate(group(input, aggregate.keys), aggregate, aggregate);
    }
    AggregateRel partial = aggregate.partial();
    Fragment states = Pipelines.aggregate(input, partial, partial);
    if (states.isInReducers()) {
      states = exchanges.persist(states, aggregate, aggregate::finish);
    }
    AggregateRel merge = aggregate.finish(partial);
    Estimate groups = estimator.of(partial);
    double rowsSent =
        Math.min(estimator.of(aggregate.getInput()).rows(), groups.rows() * resources.slots());
    return Pipelines.aggregate(
        exchanges.group(states, merge.keys, rowsSent * groups.width()), merge, aggregate);
  }

  private Fragment sort(SortRel sort, Fragment input) {
    boolean top = !sort.order.isEmpty() && sort.end() <= MAX_TOP_ROWS;
    List<SortKey> order = top ? sort.order : List.of();
    Fragment rows = top || sort.order.isEmpty() ? input : sortAll(sort, input);
    if (!sort.dropsRows()) {
      return rows.map(sort, UnaryOperator.identity());
    }
    boolean alreadyFew =
        input.relation() instanceof MeasuredRel
            && exchanges.isSmall(input.sourceBytes() / resources.slots());
    if (!rows.isSingle() && !alreadyFew) {
      rows =
          Pipelines.first(
              rows, new SortRel(sort.getInput(), order, 0, sort.end()), order, 0, sort.end());
    }
    if (!rows.isSingle() && rows.isInReducers()) {
      rows =
          exchanges.persist(
              rows, sort, first -> new SortRel(first, order, sort.offset, sort.limit));
    }
    return Pipelines.first(exchanges.gather(rows), sort, order, sort.offset, sort.limit);
  }

  private Fragment sortAll(SortRel sort, Fragment input) {
    RelNode sorted = new SortRel(sort.getInput(), sort.order, 0, SortRel.NO_LIMIT);
    int reducers =
        input.isSingle() ? 1 : exchanges.reducersFor(estimator.of(input.relation()).bytes() / 4);
    if (reducers == 1) {
      return Pipelines.sort(exchanges.gather(input), sorted, sort.order);
    }
    String sampled =
        exchanges.persistWithSample(input, sort.order.stream().map(SortKey::column).toList());
    Fragment ranges =
        exchanges
            .read(input.relation(), sampled)
            .shuffle(
                new Routing.Range(sort.order, sampled),
                exchanges.reducersFor(estimator.of(input.relation()).bytes()));
    return Pipelines.sort(ranges, sorted, sort.order);
  }

  private Fragment distribute(DistributeRel distribute, Fragment input) {
    Fragment placed = input;
    if (distribute.tasks == 1) {
      placed = exchanges.gather(input);
    } else if (distribute.tasks > 1) {
      List<Integer> keys =
          distribute.keys.isEmpty() ? distribute.columnsUsed().asList() : distribute.keys;
      placed = exchanges.inMaps(input).shuffle(new Routing.Hash(keys), distribute.tasks);
    } else if (!distribute.keys.isEmpty()) {
      placed = group(input, distribute.keys);
    }
    return distribute.order.isEmpty()
        ? placed.map(distribute, UnaryOperator.identity())
        : Pipelines.sort(placed, distribute, distribute.order);
  }

  /** Brings each partition's rows together when there are too many partitions to keep open. */
  private Fragment byPartition(Fragment result, Sink.TableFiles sink) {
    RelNode query = result.relation();
    List<Integer> keys = Relations.range(sink.schema().size(), Relations.width(query));
    if (keys.isEmpty() || estimator.of(query).groups(keys) <= MAX_UNSORTED_PARTITIONS) {
      return result;
    }
    Fragment placed = isArranged(query) ? result : group(result, keys);
    return Pipelines.sort(
        placed, query, keys.stream().map(key -> new SortKey(key, false, true)).toList());
  }

  private static boolean isArranged(RelNode query) {
    return query instanceof Project
        ? isArranged(query.getInput(0))
        : query instanceof DistributeRel || query instanceof SortRel;
  }

  private Fragment group(Fragment input, List<Integer> keys) {
    return input.groups(keys)
        ? input
        : exchanges.group(input, keys, estimator.of(input.relation()).bytes());
  }
}

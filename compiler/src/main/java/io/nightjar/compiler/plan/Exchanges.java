package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.MeasuredRel;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.runtime.expr.Session;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;

/**
 * Moves rows between tasks, by a shuffle or by ending a stage, and keeps the stages that it ends.
 */
final class Exchanges {
  /** Up to this much is quicker to do in one task than to divide. */
  private static final double SMALL_BYTES = 8 << 20;

  private static final double MAX_REDUCER_BYTES = 256 << 20;
  private static final int MAX_REDUCERS = 10_000;

  private final Session session;
  private final Resources resources;
  private final Estimator estimator;
  private final List<Cut> cuts = new ArrayList<>();

  Exchanges(Session session, Resources resources, Estimator estimator) {
    this.session = session;
    this.resources = resources;
    this.estimator = estimator;
  }

  /** The stages so far, each after its inputs. */
  List<Cut> cuts() {
    return cuts;
  }

  boolean isSmall(double bytes) {
    return bytes <= Math.min(SMALL_BYTES, (double) resources.broadcastBytes());
  }

  /** Enough reducers to use every slot, in whole rounds, and for each one's share to fit memory. */
  int reducersFor(double bytes) {
    if (isSmall(bytes)) {
      return 1;
    }
    double share = Math.min(MAX_REDUCER_BYTES, resources.taskMemoryBytes() / 4.0);
    return (int)
        Math.min(
            MAX_REDUCERS,
            Math.max(2, resources.slots() * Math.ceil(bytes / share / resources.slots())));
  }

  Fragment read(RelNode relation, String stageId) {
    double bytes = estimator.of(relation).bytes();
    return Fragment.reading(new Operator.Exchange(relation, stageId), bytes, !isSmall(bytes));
  }

  /** Ends the query's last stage. */
  void finish(Fragment fragment, Sink sink) {
    cut(fragment, sink, fragment.relation(), UnaryOperator.identity());
  }

  /** Ends a stage here and starts reading its output. */
  Fragment persist(Fragment fragment) {
    return persist(fragment, fragment.relation(), UnaryOperator.identity());
  }

  /** Ends a stage that has done part of a relation's work; the remainder does the rest. */
  Fragment persist(Fragment fragment, RelNode replaced, UnaryOperator<RelNode> remainder) {
    if (fragment.pipelines().size() == 1 && fragment.root() instanceof Operator.Exchange) {
      return fragment;
    }
    return read(
        fragment.relation(), cut(fragment, new Sink.Exchange(List.of()), replaced, remainder));
  }

  /** Ends a stage that keeps a sample of some columns, unless it has been run, and gives its id. */
  String persistWithSample(Fragment fragment, List<Integer> columns) {
    return fragment.relation() instanceof MeasuredRel measured
            && measured.sampleColumns.equals(columns)
        ? measured.stageId
        : cut(fragment, new Sink.Exchange(columns), fragment.relation(), UnaryOperator.identity());
  }

  /** Ends a stage whose size the rest of the plan waits for. */
  Fragment persistFirst(Fragment fragment, RelNode replaced, int firstCut) {
    Fragment persisted = persist(fragment, replaced, UnaryOperator.identity());
    cuts.subList(firstCut, cuts.size())
        .replaceAll(
            cut -> new Cut(cut.stage(), cut.fragment(), cut.replaced(), cut.remainder(), true));
    return persisted.map(replaced, UnaryOperator.identity());
  }

  /** The rows in map tasks, from where they can be shuffled. */
  Fragment inMaps(Fragment fragment) {
    return fragment.isInReducers() ? persist(fragment) : fragment;
  }

  /** The rows in one task, in their order. */
  Fragment gather(Fragment fragment) {
    if (fragment.isSingle()) {
      return fragment;
    }
    Fragment maps = inMaps(fragment);
    return maps.pipelines().size() == 1 && maps.root() instanceof Operator.Exchange
        ? Fragment.reading(maps.root(), maps.sourceBytes(), false)
        : maps.shuffle(new Routing.Hash(List.of()), 1);
  }

  /** The rows placed so that those with equal keys are in one task. */
  Fragment group(Fragment fragment, List<Integer> keys, double bytes) {
    if (fragment.groups(keys)) {
      return fragment;
    }
    int reducers = keys.isEmpty() ? 1 : reducersFor(bytes);
    return reducers == 1
        ? gather(fragment)
        : inMaps(fragment).shuffle(new Routing.Hash(keys), reducers);
  }

  private String cut(
      Fragment fragment, Sink sink, RelNode replaced, UnaryOperator<RelNode> remainder) {
    Stage stage = StageAssembler.assemble(fragment, sink, session);
    cuts.add(new Cut(stage, fragment, replaced, remainder, false));
    return stage.id();
  }
}

package io.nightjar.compiler.plan;

import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.nightjar.compiler.algebra.MeasuredRel;
import io.nightjar.compiler.algebra.PersistRel;
import io.nightjar.compiler.algebra.RangeRel;
import io.nightjar.compiler.algebra.ScanRel;
import io.nightjar.compiler.algebra.ValuesRel;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.stages.profile.Profile;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.Util;

/**
 * Says how one round's plan differs from what the round before had forecast. Each round makes its
 * operators anew, so a join or a stage is recognized by the tables below it.
 */
final class PlanChanges {
  private static final int MAX_NAMED_TABLES = 6;

  private final IdentityHashMap<RelNode, Multiset<String>> tables = new IdentityHashMap<>();
  private final List<Cut> before;
  private final List<Cut> after;
  private final Set<String> remaining;
  private final Set<String> lines = new LinkedHashSet<>();

  private PlanChanges(Round round, Round next) {
    Set<String> ran =
        round.wave().stream().map(cut -> cut.stage().id()).collect(Collectors.toSet());
    before =
        round.cuts.stream()
            .filter(cut -> isLast(cut, round.cuts) || !ran.contains(cut.stage().id()))
            .toList();
    after = next.cuts;
    remaining = tablesOf(Util.last(after).fragment().relation()).elementSet();
  }

  static List<String> between(Round round, Round next) {
    PlanChanges changes = new PlanChanges(round, next);
    changes.compareScans();
    changes.compareJoins();
    changes.compareStages();
    return List.copyOf(changes.lines);
  }

  private void compareScans() {
    List<String> dropped =
        operators(before)
            .filter(placed -> placed.operator() instanceof Operator.Read)
            .flatMap(placed -> tablesOf(placed.operator().relation()).stream())
            .filter(table -> !remaining.contains(table))
            .distinct()
            .toList();
    if (!dropped.isEmpty()) {
      lines.add("no longer reads " + list(dropped));
    }
  }

  private void compareJoins() {
    Map<Multiset<String>, Set<String>> forecast = new HashMap<>();
    joins(before)
        .forEach(
            join ->
                forecast
                    .computeIfAbsent(key(join.operator().relation()), key -> new TreeSet<>())
                    .add(method(join)));
    for (StageOperator join : joins(after)) {
      Multiset<String> key = key(join.operator().relation());
      Set<String> methods = forecast.get(key);
      if (methods == null) {
        lines.add(
            join.inputs().stream()
                .map(input -> "(" + list(key(input.operator().relation())) + ")")
                .collect(Collectors.joining(" with ", "join order: now joins ", "")));
      } else if (!methods.contains(method(join))) {
        lines.add(
            "join of "
                + list(key)
                + ": now "
                + method(join)
                + ", was "
                + String.join(" or ", methods));
      }
    }
  }

  private static String method(StageOperator join) {
    if (((PlanNode.HashJoin) join.node()).broadcast()) {
      return "broadcast";
    }
    return join.plan() == Profile.REDUCE ? "shuffled" : "in one task";
  }

  private void compareStages() {
    Map<List<Object>, Set<String>> forecast = new HashMap<>();
    before.forEach(
        cut ->
            forecast
                .computeIfAbsent(output(cut, before), key -> new TreeSet<>())
                .add(Explanation.tasks(cut.fragment())));
    for (Cut cut : after) {
      Set<String> tasks = forecast.get(output(cut, after));
      String now = Explanation.tasks(cut.fragment());
      if (tasks != null && !tasks.contains(now)) {
        String name =
            isLast(cut, after)
                ? "last stage"
                : "stage over " + list(key(cut.fragment().relation()));
        lines.add(name + ": now " + now + ", was " + String.join(" or ", tasks));
      }
    }
    if (count(after) != count(before)) {
      lines.add("stages left: now " + count(after) + ", was " + count(before));
    }
  }

  private List<Object> output(Cut cut, List<Cut> plan) {
    if (isLast(cut, plan)) {
      return List.of();
    }
    RelNode relation = cut.fragment().relation();
    return List.of(key(relation), Set.copyOf(relation.getRowType().getFieldNames()));
  }

  private static boolean isLast(Cut cut, List<Cut> plan) {
    return cut.stage().id().equals(Util.last(plan).stage().id());
  }

  private static long count(List<Cut> cuts) {
    return cuts.stream().map(cut -> cut.stage().id()).distinct().count();
  }

  private static List<StageOperator> joins(List<Cut> cuts) {
    return operators(cuts).filter(placed -> placed.node() instanceof PlanNode.HashJoin).toList();
  }

  private static Stream<StageOperator> operators(List<Cut> cuts) {
    return cuts.stream()
        .flatMap(cut -> StageOperator.roots(cut).stream())
        .flatMap(StageOperator::all);
  }

  /** The tables below a relation, apart from those of dropped branches. */
  private Multiset<String> key(RelNode relation) {
    return ImmutableSortedMultiset.copyOf(
        Multisets.filter(tablesOf(relation), remaining::contains));
  }

  private Multiset<String> tablesOf(RelNode relation) {
    Multiset<String> known = tables.get(relation);
    if (known != null) {
      return known;
    }
    ImmutableSortedMultiset.Builder<String> names = ImmutableSortedMultiset.naturalOrder();
    if (relation instanceof ScanRel scan) {
      names.add(scan.table.name());
    } else if (relation instanceof RangeRel range) {
      names.add("range of " + range.count);
    } else if (relation instanceof ValuesRel values && !values.rows.isEmpty()) {
      names.add("values");
    } else if (relation instanceof MeasuredRel measured) {

      names.addAll(tablesOf(measured.origin));
    }
    for (RelNode input : relation.getInputs()) {
      // A persisted relation's tables count once, or nested ones would multiply without bound.
      names.addAll(relation instanceof PersistRel ? tablesOf(input).elementSet() : tablesOf(input));
    }
    Multiset<String> found = names.build();
    tables.put(relation, found);
    return found;
  }

  private static String list(Collection<String> names) {
    return names.stream().limit(MAX_NAMED_TABLES).collect(Collectors.joining(", "))
        + (names.size() > MAX_NAMED_TABLES
            ? " and " + (names.size() - MAX_NAMED_TABLES) + " more"
            : "");
  }
}

package io.nightjar.compiler.plan;

import static java.util.Objects.requireNonNull;

import io.nightjar.compiler.algebra.ExpressionText;
import io.nightjar.compiler.cost.Estimate;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.compiler.joinorder.JoinOrderer;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.profile.OperatorCounts;
import io.nightjar.stages.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes stages for a person: each operator above its inputs, with its estimated rows and, once the
 * stage has run, what it really did.
 */
final class Explanation {
  private static final String INDENT = "  ";
  private static final int MAX_DEPTH = 40;

  private final Estimator estimator;
  private final Map<String, Manifest> finished;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> lines = new ArrayList<>();

  private Explanation(Round first, Map<String, Manifest> finished) {
    estimator = first.context.estimator();
    this.finished = finished;
  }

  static List<String> forecast(Round round) {
    Explanation explanation = new Explanation(round, Map.of());
    round.cuts.forEach(explanation::addStage);
    explanation.addSearches(round);
    return explanation.lines;
  }

  /** The stages that ran in each round, and what the next round made of their sizes. */
  static List<String> analysis(List<Round> rounds, Map<String, Manifest> finished) {
    Explanation explanation = new Explanation(rounds.get(0), finished);
    for (int next = 1; next < rounds.size(); next++) {
      explanation.addRound(rounds.get(next - 1), rounds.get(next));
    }
    explanation.addStage(Util.last(Util.last(rounds).cuts));
    explanation.addSearches(rounds.get(0));
    return explanation.lines;
  }

  private void addRound(Round round, Round next) {
    round.wave().forEach(this::addStage);
    List<String> changes = new ArrayList<>();
    List<String> ids = round.wave().stream().map(cut -> cut.stage().id()).distinct().toList();
    for (String id : ids) {
      if (requireNonNull(finished.get(id)).size().rows() == 0) {
        changes.add("dropped the branch of stage " + numbers.get(id) + ", which gave no rows");
      }
    }
    changes.addAll(PlanChanges.between(round, next));
    if (!changes.isEmpty()) {
      lines.add(
          ids.stream()
              .map(id -> String.valueOf(numbers.get(id)))
              .collect(
                  Collectors.joining(
                      ", ", "Plan changed after stage" + (ids.size() == 1 ? " " : "s "), ":")));
      changes.forEach(change -> lines.add(INDENT + change));
    }
  }

  private void addSearches(Round round) {
    for (JoinOrderer.Search search : round.searches) {
      lines.add(
          "join order: "
              + (search.exact() ? "exact" : "fallback")
              + " ("
              + search.inputs()
              + String.format(Locale.ROOT, " inputs, cost %.3f ms)", search.cost() / 1e6));
    }
  }

  private void addStage(Cut cut) {
    if (numbers.putIfAbsent(cut.stage().id(), numbers.size() + 1) != null) {
      return;
    }
    String output =
        cut.stage().sink() instanceof Sink.TableFiles files
            ? ", writes " + files.format().name() + " files"
            : "";
    Estimate estimate = estimator.of(cut.fragment().relation());
    String heading = "Stage " + numbers.size() + ": " + tasks(cut.fragment()) + output + ", ";
    Manifest manifest = finished.get(cut.stage().id());
    if (manifest == null) {
      lines.add(
          heading
              + "about "
              + Quantities.roundedRows(estimate.rows())
              + ", "
              + Quantities.rounded(estimate.bytes())
              + " bytes");
    } else {
      lines.add(
          heading
              + "gave "
              + Quantities.exact(manifest.size().rows(), "row")
              + ", "
              + Quantities.rounded((double) manifest.size().bytes())
              + " bytes");
      addTasks(cut.stage(), manifest.profile());
    }
    StageOperator.roots(cut).forEach(root -> add(root, 1, manifest));
  }

  static String tasks(Fragment fragment) {
    return fragment.isInReducers()
        ? "maps and " + Quantities.exact(fragment.reducers(), "reducer")
        : fragment.isSingle() ? "one map" : "maps only";
  }

  private void addTasks(Stage stage, Profile profile) {
    addTasks("map", IntStream.range(0, stage.maps().size()).mapToObj(profile::tasks).toList());
    if (stage.reduce() != null) {
      addTasks("reduce", List.of(profile.tasks(Profile.REDUCE)));
    }
  }

  private void addTasks(String kind, List<Profile.Tasks> plans) {
    List<Long> rows = plans.stream().flatMap(tasks -> tasks.inputRows().stream()).sorted().toList();
    String largest = Quantities.exact(Util.last(rows), "row");
    lines.add(
        INDENT
            + Quantities.exact(rows.size(), kind + " task")
            + ", "
            + Quantities.time(plans.stream().mapToLong(Profile.Tasks::nanos).sum())
            + (rows.size() == 1
                ? "; input: " + largest
                : "; largest input: "
                    + largest
                    + ", median: "
                    + Quantities.exact(rows.get((rows.size() - 1) / 2), "row")));
  }

  private void add(StageOperator placed, int depth, @Nullable Manifest manifest) {
    double rows = estimator.of(placed.operator().relation()).rows();
    String figures =
        manifest == null
            ? Quantities.roundedRows(rows)
            : "estimated " + Quantities.rounded(rows) + ", " + actual(placed, manifest.profile());
    lines.add(
        INDENT.repeat(Math.min(depth, MAX_DEPTH))
            + describe(placed.operator())
            + "  ["
            + figures
            + "]");
    placed.inputs().forEach(input -> add(input, depth + 1, manifest));
  }

  private static String actual(StageOperator placed, Profile profile) {
    OperatorCounts counts = placed.counts(profile);
    return "actual "
        + Quantities.exact(counts.rows(), "row")
        + (counts.keyFiltered() ? " under key filters, " : ", ")
        + Quantities.time(placed.ownNanos(profile));
  }

  private String describe(Operator operator) {
    if (operator instanceof Operator.Step step) {
      return step.text().get();
    } else if (operator instanceof Operator.Shuffle shuffle) {
      return describeShuffle(shuffle);
    } else if (operator instanceof Operator.Exchange exchange) {
      return "read stage " + numbers.get(exchange.stageId());
    }
    return ((Operator.Read) operator).text().get();
  }

  private static String describeShuffle(Operator.Shuffle shuffle) {
    if (shuffle.routing() instanceof Routing.Skewed skewed) {
      return "shuffle by "
          + shuffle.relation().getRowType().getFieldNames().get(skewed.column())
          + (skewed.spread() ? ", spreading hot keys: " : ", copying hot keys: ")
          + skewed.hotKeys().size();
    }
    if (!(shuffle.routing() instanceof Routing.Hash hash)) {
      return "shuffle by sort key ranges";
    }
    return hash.columns().isEmpty()
        ? "shuffle to one reducer"
        : "shuffle by "
            + ExpressionText.list(hash.columns(), shuffle.relation().getRowType().getFieldNames());
  }
}

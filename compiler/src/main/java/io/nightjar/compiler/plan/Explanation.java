package io.nightjar.compiler.plan;

import io.nightjar.compiler.algebra.ExpressionText;
import io.nightjar.compiler.cost.Estimate;
import io.nightjar.compiler.joinorder.JoinOrderer;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Writes a round's stages for a person: each operator above its inputs, with its estimated rows.
 */
final class Explanation {
  private static final String INDENT = "  ";
  private static final int MAX_DEPTH = 40;
  private static final List<String> UNITS = List.of("", "K", "M", "G", "T", "P");

  private final Round round;
  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> lines = new ArrayList<>();

  Explanation(Round round) {
    this.round = round;
  }

  List<String> lines() {
    for (Cut cut : round.cuts) {
      if (numbers.putIfAbsent(cut.stage().id(), numbers.size() + 1) == null) {
        addStage(cut);
      }
    }
    for (JoinOrderer.Search search : round.searches) {
      lines.add(
          "join order: "
              + (search.exact() ? "exact" : "fallback")
              + " ("
              + search.inputs()
              + " inputs)");
    }
    return lines;
  }

  private void addStage(Cut cut) {
    Fragment fragment = cut.fragment();
    String tasks =
        fragment.isInReducers()
            ? "maps and "
                + fragment.reducers()
                + (fragment.reducers() == 1 ? " reducer" : " reducers")
            : fragment.isSingle() ? "one map" : "maps only";
    String output =
        cut.stage().sink() instanceof Sink.TableFiles files
            ? ", writes " + files.format().name() + " files"
            : "";
    Estimate estimate = round.context.estimator().of(fragment.relation());
    lines.add(
        "Stage "
            + numbers.size()
            + ": "
            + tasks
            + output
            + ", about "
            + abbreviate(estimate.rows())
            + " rows, "
            + abbreviate(estimate.bytes())
            + " bytes");
    fragment.pipelines().forEach(pipeline -> add(pipeline.root(), 1));
  }

  private void add(Operator operator, int depth) {
    String text;
    List<Operator> inputs = List.of();
    if (operator instanceof Operator.Step step) {
      text = step.text().get();
      inputs = step.inputs();
    } else if (operator instanceof Operator.Shuffle shuffle) {
      text = describe(shuffle);
      inputs = shuffle.maps().stream().map(Operator.Pipeline::root).toList();
    } else if (operator instanceof Operator.Exchange exchange) {
      text = "read stage " + numbers.get(exchange.stageId());
    } else {
      text = ((Operator.Read) operator).text().get();
    }
    double rows = round.context.estimator().of(operator.relation()).rows();
    lines.add(
        INDENT.repeat(Math.min(depth, MAX_DEPTH)) + text + "  [" + abbreviate(rows) + " rows]");
    inputs.forEach(input -> add(input, depth + 1));
  }

  private static String describe(Operator.Shuffle shuffle) {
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

  private static String abbreviate(double count) {
    int unit = Math.min(UNITS.size() - 1, (int) Math.log10(Math.max(1, count)) / 3);
    double scaled = count / Math.pow(1000, unit);
    return String.format(
        Locale.ROOT, unit == 0 || scaled >= 10 ? "%.0f%s" : "%.1f%s", scaled, UNITS.get(unit));
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The values that one SELECT computes after it has grouped its rows: select items, windows and
 * generators. They may use each other, so each is added to the plan when it is first needed.
 */
final class Derivations {
  private static final int MAX_INLINED_PARTS = 100_000;

  private final Symbols symbols;
  private final Map<Expr.Column, Step> steps = new LinkedHashMap<>();

  /** How one value is computed. */
  sealed interface Step permits Computed, WindowUse, Generator {
    List<Expr> inputs();

    Step map(UnaryOperator<Expr> rewrite);
  }

  /** A scalar expression. */
  record Computed(Expr value) implements Step {
    @Override
    public List<Expr> inputs() {
      return List.of(value);
    }

    @Override
    public Computed map(UnaryOperator<Expr> rewrite) {
      return new Computed(rewrite.apply(value));
    }
  }

  Derivations(Symbols symbols) {
    this.symbols = symbols;
  }

  Expr.Column compute(Expr value) {
    return value instanceof Expr.Column column ? column : add(new Computed(value), value.type());
  }

  Expr.Column add(Step step, DataType type) {
    Expr.Column column = symbols.fresh(type);
    steps.put(column, step);
    return column;
  }

  void add(Generator generator) {
    steps.put(generator.element(), generator);
    steps.put(generator.position(), generator);
  }

  /** The expression of a select item. */
  Expr definition(Expr.Column item) {
    return steps.get(item) instanceof Computed computed ? computed.value() : item;
  }

  /** The value with each select item that it names written out. */
  Expr inline(Expr value) {
    // In the order they were written, so that each item is written out once.
    Map<Expr, Expr> inlined = new HashMap<>();
    UnaryOperator<Expr> writeOut =
        part -> part instanceof Expr.Column ? inlined.getOrDefault(part, part) : part;
    reachable(List.of(value))
        .forEach(
            (column, step) -> {
              if (step instanceof Computed computed) {
                inlined.put(column, requireSmall(Exprs.transform(computed.value(), writeOut)));
              }
            });
    return Exprs.transform(value, writeOut);
  }

  private static Expr requireSmall(Expr value) {
    if (Trees.isLargerThan(value, MAX_INLINED_PARTS)) {
      throw new UserException(
          "A select item that is grouped or aggregated has more than %d parts with its aliases written out: compute it in a subquery"
              .formatted(MAX_INLINED_PARTS));
    }
    return value;
  }

  /** Whether the value depends on a window or a generator. */
  boolean needsAllRows(Expr value) {
    return reachable(List.of(value)).values().stream()
        .anyMatch(step -> !(step instanceof Computed));
  }

  List<Expr.Column> ofKind(Class<? extends Step> kind) {
    return steps.keySet().stream().filter(column -> kind.isInstance(steps.get(column))).toList();
  }

  /** Makes every step read the grouped rows. */
  void regroup(Grouping grouping) {
    steps.replaceAll(
        (column, step) ->
            step.map(step instanceof Computed ? grouping::rewriteItem : grouping::rewrite));
  }

  /** The plan with whatever these values need and it lacks. */
  Plan provide(Plan input, List<? extends Expr> values) {
    Plan plan = input;
    Map<Expr.Column, Step> missing = reachable(values);
    missing.keySet().removeIf(input::has);
    while (!missing.isEmpty()) {
      Map<Expr.Column, Step> ready = new LinkedHashMap<>(missing);
      ready
          .values()
          .removeIf(step -> Trees.columns(step.inputs()).stream().anyMatch(missing::containsKey));
      missing.keySet().removeAll(ready.keySet());
      plan = apply(plan, ready);
    }
    return plan;
  }

  private Plan apply(Plan input, Map<Expr.Column, Step> ready) {
    List<Expr.Column> computed = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    Map<Expr.Column, WindowUse> windows = new LinkedHashMap<>();
    Plan plan = input;
    for (Map.Entry<Expr.Column, Step> entry : ready.entrySet()) {
      if (entry.getValue() instanceof Computed step) {
        computed.add(entry.getKey());
        values.add(step.value());
      } else if (entry.getValue() instanceof WindowUse window) {
        windows.put(entry.getKey(), window);
      } else if (!plan.has(entry.getKey())) {
        plan = ((Generator) entry.getValue()).unnest(symbols, plan);
      }
    }
    return WindowUse.plan(symbols, plan, windows).extend(computed, values);
  }

  /** The steps that the values depend on, in the order they were written. */
  private Map<Expr.Column, Step> reachable(List<? extends Expr> values) {
    Map<Expr.Column, Step> found = new TreeMap<>(Comparator.comparingInt(Expr.Column::index));
    Deque<Expr.Column> pending = new ArrayDeque<>(Trees.columns(values));
    while (!pending.isEmpty()) {
      Expr.Column column = pending.pop();
      Step step = steps.get(column);
      if (step != null && found.put(column, step) == null) {
        pending.addAll(Trees.columns(step.inputs()));
      }
    }
    return found;
  }
}

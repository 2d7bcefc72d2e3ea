package io.nightjar.runtime.operator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.operator.TestTask;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.RandomRows;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random groups, in every step and with little memory, against the functions' definitions. */
class AggregateOperatorTest {
  // The columns before the keys: any value, any other, two small numbers, a condition, a decimal.
  private static final int ANY = 0;
  private static final int OTHER = 1;
  private static final int NUMBER = 2;
  private static final int WEIGHT = 3;
  private static final int CONDITION = 4;
  private static final int DECIMAL = 5;
  private static final int KEYS = 6;
  private static final Comparator<Object> ORDER = ValueOrder::compareBoxed;

  @TempDir Path directory;

  /** A call of columns and literals, and its value for a group's rows. */
  record Case(
      String name, List<Object> arguments, Function<List<List<Object>>, Object> definition) {
    @Override
    public String toString() {
      return name + arguments;
    }
  }

  static Stream<Case> cases() {
    Expr quarter = new Expr.Literal(0.25, DataType.DOUBLE);
    return Stream.of(
        new Case("count", List.of(), rows -> (long) rows.size()),
        new Case("count", List.of(ANY, OTHER), rows -> (long) having(rows, ANY, OTHER).size()),
        new Case("count_if", List.of(CONDITION), rows -> longs(rows, CONDITION).sum()),
        fold("sum", NUMBER, Long::sum),
        fold("min", NUMBER, Math::min),
        fold("max", NUMBER, Math::max),
        fold("bit_and", NUMBER, (left, right) -> left & right),
        fold("bit_or", NUMBER, (left, right) -> left | right),
        fold("bit_xor", NUMBER, (left, right) -> left ^ right),
        fold("every", CONDITION, Math::min),
        fold("some", CONDITION, Math::max),
        ofValues("sum", DECIMAL, values -> total(values).unscaledValue()),
        ofValues(
            "avg",
            DECIMAL,
            values ->
                total(values)
                    .divide(BigDecimal.valueOf(values.size()), 4, RoundingMode.HALF_UP)
                    .unscaledValue()),
        ofValues("min", ANY, values -> Collections.min(values, ORDER)),
        ofValues("max", ANY, values -> Collections.max(values, ORDER)),
        ofValues("mode", ANY, AggregateOperatorTest::mode),
        ofValues(
            "listagg",
            NUMBER,
            values -> Bytes.of(values.stream().map(String::valueOf).collect(Collectors.joining()))),
        ofValues("first", ANY, values -> values.get(0), Expr.Literal.TRUE),
        ofValues("last", ANY, values -> values.get(values.size() - 1), Expr.Literal.TRUE),
        new Case("any_value", List.of(ANY), rows -> rows.isEmpty() ? null : rows.get(0).get(ANY)),
        new Case(
            "last",
            List.of(ANY),
            rows -> rows.isEmpty() ? null : rows.get(rows.size() - 1).get(ANY)),
        new Case("min_by", List.of(ANY, OTHER), rows -> lastBest(rows, ORDER.reversed())),
        new Case("max_by", List.of(ANY, OTHER), rows -> lastBest(rows, ORDER)),
        new Case("collect_list", List.of(ANY), rows -> values(rows, ANY)),
        new Case(
            "collect_set", List.of(ANY), rows -> values(rows, ANY).stream().distinct().toList()),
        ofNumbers("avg", numbers -> Arrays.stream(numbers).average().orElseThrow()),
        ofNumbers("var_pop", numbers -> moment(numbers, 2)),
        ofNumbers(
            "stddev",
            numbers ->
                finite(Math.sqrt(moment(numbers, 2) * numbers.length / (numbers.length - 1)))),
        ofNumbers(
            "skewness", numbers -> finite(moment(numbers, 3) / Math.pow(moment(numbers, 2), 1.5))),
        ofNumbers(
            "kurtosis",
            numbers -> finite(moment(numbers, 4) / Math.pow(moment(numbers, 2), 2) - 3)),
        ofNumbers("median", numbers -> interpolate(numbers, 0.5)),
        ofNumbers("percentile", numbers -> interpolate(numbers, 0.25), quarter),
        ofNumbers("percentile_disc", numbers -> numbers[(numbers.length - 1) / 4], quarter),
        ofNumbers(
            "percentile_approx", numbers -> (long) numbers[(numbers.length - 1) / 4], quarter),
        new Case(
            "percentile",
            List.of(NUMBER, quarter, WEIGHT),
            AggregateOperatorTest::weightedQuartile),
        ofPairs("covar_pop", rows -> covariance(rows, NUMBER, WEIGHT)),
        ofPairs(
            "covar_samp",
            rows -> covariance(rows, NUMBER, WEIGHT) * rows.size() / (rows.size() - 1)),
        ofPairs(
            "regr_slope",
            rows -> covariance(rows, NUMBER, WEIGHT) / covariance(rows, WEIGHT, WEIGHT)),
        ofPairs(
            "corr",
            rows ->
                covariance(rows, NUMBER, WEIGHT)
                    / Math.sqrt(
                        covariance(rows, NUMBER, NUMBER) * covariance(rows, WEIGHT, WEIGHT))));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void agreesWithTheDefinition(Case call) throws IOException {
    for (int seed = 0; seed < 24; seed++) {
      Random random = new Random(seed * 1000L + call.name().hashCode());
      List<Integer> keys = Aggregations.range(KEYS, random.nextInt(3));
      List<DataType> types = new RandomRows(random).types(2);
      types.addAll(List.of(DataType.INT, DataType.INT, DataType.BOOLEAN, DataType.decimal(30, 0)));
      types.addAll(new RandomRows(random).types(keys.size()));
      List<List<Object>> rows = rows(types, random);
      int filter = random.nextInt(3) == 0 ? CONDITION : -1;
      List<Expr> arguments =
          call.arguments().stream()
              .map(
                  argument ->
                      argument instanceof Integer column
                          ? new Expr.Column(column, types.get(column))
                          : (Expr) argument)
              .toList();
      BoundAggregate bound = Aggregates.resolve(call.name(), arguments, Session.DEFAULT);
      PlanNode plan =
          Aggregations.plan(
              TestTask.read("rows", types, rows, random), keys, bound, filter, seed % 2 == 0);
      List<List<Object>> actual =
          new TestTask(directory, seed < 4 ? 1 + random.nextInt(8000) : 1 << 30).run(plan);
      Map<Object, List<List<Object>>> groups = groups(rows, filter, keys.isEmpty());
      assertThat(actual).as("seed %d", seed).hasSize(groups.size());
      for (List<Object> row : actual) {
        Object expected = call.definition().apply(groups.remove(row.subList(0, keys.size())));
        assertClose(row.get(keys.size()), expected, seed);
      }
    }
  }

  @Test
  void spillsManyGroupsRecursively() throws IOException {
    TestTask task = new TestTask(directory, 200_000);
    List<List<Object>> counts =
        task.run(count(240_000, row -> row * 7919 % 80_000 * 1_000_003, false));
    assertThat(counts).hasSize(80_000).allMatch(row -> row.get(1).equals(3L));
    assertThat(task.spillCount()).isGreaterThan(1);
  }

  @Test
  void thePartialStepStandsAsideWhenKeysDoNotRepeat() throws IOException {
    // Past the first rows, keys repeat in each batch; a step that stands aside does not notice.
    PlanNode twoSteps = count(150_000, row -> row < 100_000 ? row : row % 2, true);
    TestTask task = new TestTask(directory, 1 << 30);
    assertThat(task.run(twoSteps.inputs().get(0))).hasSize(150_000);
    assertThat(task.run(twoSteps)).hasSize(100_000).contains(List.of(1L, 25_001L));
  }

  @Test
  void thePartialStepKeepsJoiningRunsOfEqualKeys() throws IOException {
    PlanNode twoSteps = count(400_000, row -> row / 4, true);
    assertThat(new TestTask(directory, 1 << 30).run(twoSteps.inputs().get(0))).hasSize(100_000);
  }

  private static PlanNode count(int rowCount, LongUnaryOperator key, boolean twoSteps) {
    List<Batch> batches = new ArrayList<>();
    for (int from = 0; from < rowCount; from += 1000) {
      batches.add(
          Batch.of(
              1000,
              new LongVector(1000, null, LongStream.range(from, from + 1000).map(key).toArray())));
    }
    BoundAggregate count = Aggregates.resolve("count", List.of(), Session.DEFAULT);
    return Aggregations.plan(
        TestTask.read("keys", List.of(DataType.BIGINT), batches), List.of(0), count, -1, twoSteps);
  }

  private static List<List<Object>> rows(List<DataType> types, Random random) {
    List<List<Object>> rows =
        new RandomRows(random).rows(types, random.nextInt(8) == 0 ? 0 : random.nextInt(200));
    int keyCount = 1 + random.nextInt(60);
    for (List<Object> row : rows) {
      row.set(NUMBER, random.nextInt(8) == 0 ? null : random.nextLong(-40, 40));
      row.set(WEIGHT, random.nextInt(8) == 0 ? null : random.nextLong(4));
      row.set(CONDITION, random.nextInt(8) == 0 ? null : random.nextLong(2));
      row.set(
          DECIMAL,
          random.nextInt(8) == 0
              ? null
              : BigInteger.valueOf(random.nextLong()).shiftLeft(random.nextInt(-30, 30)));
      List<Object> model = rows.get(random.nextInt(Math.min(keyCount, rows.size())));
      Aggregations.range(KEYS, types.size() - KEYS).forEach(key -> row.set(key, model.get(key)));
    }
    return rows;
  }

  private static Map<Object, List<List<Object>>> groups(
      List<List<Object>> rows, int filter, boolean global) {
    Map<Object, List<List<Object>>> groups =
        new HashMap<>(global ? Map.of(List.of(), new ArrayList<>()) : Map.of());
    for (List<Object> row : rows) {
      List<List<Object>> group =
          groups.computeIfAbsent(
              TestTask.canonical(row.subList(KEYS, row.size())), key -> new ArrayList<>());
      if (filter < 0 || Objects.equals(row.get(filter), 1L)) {
        group.add(row);
      }
    }
    return groups;
  }

  private static void assertClose(Object actual, Object expected, int seed) {
    if (actual instanceof Double left
        && expected instanceof Double right
        && Math.abs(left - right) < 1e-9) {
      return;
    }
    assertThat(TestTask.canonical(actual))
        .as("seed %d", seed)
        .isEqualTo(TestTask.canonical(expected));
  }

  private static Case ofValues(
      String name, int column, Function<List<Object>, Object> definition, Expr... options) {
    return new Case(
        name,
        Stream.<Object>concat(Stream.of(column), Stream.of(options)).toList(),
        rows -> values(rows, column).isEmpty() ? null : definition.apply(values(rows, column)));
  }

  private static Case fold(String name, int column, LongBinaryOperator operator) {
    return ofValues(
        name,
        column,
        values -> values.stream().mapToLong(Long.class::cast).reduce(operator).orElseThrow());
  }

  /** The definition gets the numbers in order. */
  private static Case ofNumbers(
      String name, Function<double[], Object> definition, Expr... options) {
    return ofValues(
        name,
        NUMBER,
        values ->
            definition.apply(values.stream().mapToDouble(value -> (Long) value).sorted().toArray()),
        options);
  }

  private static Case ofPairs(String name, Function<List<List<Object>>, Double> definition) {
    return new Case(
        name,
        List.of(NUMBER, WEIGHT),
        rows -> finite(definition.apply(having(rows, NUMBER, WEIGHT))));
  }

  private static List<List<Object>> having(List<List<Object>> rows, int column, int other) {
    return rows.stream().filter(row -> row.get(column) != null && row.get(other) != null).toList();
  }

  private static List<Object> values(List<List<Object>> rows, int column) {
    return having(rows, column, column).stream()
        .map(row -> TestTask.canonical(row.get(column)))
        .toList();
  }

  private static LongStream longs(List<List<Object>> rows, int column) {
    return values(rows, column).stream().mapToLong(Long.class::cast);
  }

  private static BigDecimal total(List<Object> values) {
    return values.stream()
        .map(value -> new BigDecimal((BigInteger) value))
        .reduce(BigDecimal.ZERO, BigDecimal::add);
  }

  private static Object mode(List<Object> values) {
    return Collections.min(
        values,
        Comparator.comparing(value -> -Collections.frequency(values, value)).thenComparing(ORDER));
  }

  private static Object lastBest(List<List<Object>> rows, Comparator<Object> order) {
    return having(rows, OTHER, OTHER).stream()
        .reduce((best, row) -> order.compare(row.get(OTHER), best.get(OTHER)) >= 0 ? row : best)
        .map(row -> row.get(ANY))
        .orElse(null);
  }

  private static Double finite(double value) {
    return Double.isFinite(value) ? value : null;
  }

  private static double moment(double[] numbers, int order) {
    double mean = Arrays.stream(numbers).average().orElseThrow();
    return Arrays.stream(numbers).map(number -> Math.pow(number - mean, order)).sum()
        / numbers.length;
  }

  private static double covariance(List<List<Object>> rows, int left, int right) {
    long products =
        rows.stream().mapToLong(row -> (Long) row.get(left) * (Long) row.get(right)).sum();
    return (products * rows.size() - longs(rows, left).sum() * longs(rows, right).sum())
        / Math.pow(rows.size(), 2);
  }

  private static double interpolate(double[] sorted, double fraction) {
    double position = fraction * (sorted.length - 1);
    double lower = sorted[(int) position];
    return lower + (sorted[(int) Math.ceil(position)] - lower) * (position % 1);
  }

  private static Object weightedQuartile(List<List<Object>> rows) {
    double[] repeated =
        having(rows, NUMBER, WEIGHT).stream()
            .flatMap(
                row ->
                    Collections.nCopies(((Long) row.get(WEIGHT)).intValue(), (Long) row.get(NUMBER))
                        .stream())
            .mapToDouble(Long::doubleValue)
            .sorted()
            .toArray();
    return repeated.length == 0 ? null : interpolate(repeated, 0.25);
  }
}

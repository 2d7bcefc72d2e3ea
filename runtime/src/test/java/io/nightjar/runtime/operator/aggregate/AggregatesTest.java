package io.nightjar.runtime.operator.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Batches;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import java.math.BigInteger;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Types, errors and particular values. Expected results are Spark's. */
class AggregatesTest {
  private static final Session LENIENT = new Session(ZoneOffset.UTC, false, 0, 0);
  private static final DataType WIDEST = DataType.decimal(38, 0);
  private static final BigInteger LARGEST = BigInteger.TEN.pow(38).subtract(BigInteger.ONE);

  @Test
  void resultTypes() {
    assertThat(bind("SUM", DataType.TINYINT).function().resultType()).isEqualTo(DataType.BIGINT);
    assertThat(bind("sum", DataType.STRING).function().resultType()).isEqualTo(DataType.DOUBLE);
    assertThat(bind("sum", DataType.NULL).function().resultType()).isEqualTo(DataType.DOUBLE);
    assertThat(bind("sum", DataType.decimal(12, 2)).function().resultType())
        .isEqualTo(DataType.decimal(22, 2));
    assertThat(bind("mean", DataType.decimal(38, 36)).function().resultType())
        .isEqualTo(DataType.decimal(38, 38));
    assertThat(bind("avg", DataType.interval("DAY", "DAY")).function().resultType())
        .isEqualTo(DataType.DAY_TIME_INTERVAL);
    assertThat(bind("median", DataType.decimal(2, 1)).function().resultType())
        .isEqualTo(DataType.DOUBLE);
    assertThat(bind("bit_and", DataType.NULL).function().resultType()).isEqualTo(DataType.INT);
  }

  @Test
  void wrongArgumentsAreNamed() {
    Expr number = new Expr.Column(0, DataType.DOUBLE);
    assertThatThrownBy(() -> bind("sum", DataType.DATE))
        .hasMessage("argument 1 of sum must be a number, not DATE");
    assertThatThrownBy(() -> bind("max", DataType.map(DataType.INT, DataType.INT)))
        .hasMessageContaining("holds no map");
    assertThatThrownBy(() -> bind("corr", DataType.INT))
        .hasMessage("corr takes 2 arguments, not 1");
    assertThatThrownBy(() -> bind("percentile", DataType.DOUBLE, number))
        .hasMessage("argument 2 of percentile must be a constant");
    assertThatThrownBy(() -> bind("percentile", DataType.DOUBLE, Expr.Literal.ofInt(2)))
        .hasMessageContaining("between 0 and 1");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void overflowIsAnErrorOrNull(boolean merged) {
    List<Long> longs = List.of(Long.MAX_VALUE, 1L);
    assertThatThrownBy(() -> over(bind("sum", DataType.BIGINT), longs, merged))
        .hasMessageContaining("sum overflows its type BIGINT");
    assertThat(over(bind("try_sum", DataType.BIGINT), longs, merged)).isNull();
    assertThat(over(lenientSum(DataType.BIGINT), longs, merged)).isEqualTo(Long.MIN_VALUE);
    // Past 38 digits, past 128 bits, and so far past them as to wrap around into range.
    for (List<BigInteger> values :
        List.of(
            List.of(LARGEST, BigInteger.ONE),
            List.of(LARGEST, LARGEST),
            Collections.nCopies(4, LARGEST.negate()))) {
      assertThatThrownBy(() -> over(bind("sum", WIDEST), values, merged))
          .isInstanceOf(UserException.class);
      assertThat(over(lenientSum(WIDEST), values, merged)).isNull();
      assertThat(over(bind("try_avg", WIDEST), values, merged)).isNull();
    }
  }

  @Test
  void anOverflowedStateMakesTheTotalNull() {
    AggregateFunction sum = lenientSum(WIDEST).function();
    Accumulator parts = Aggregates.accumulator(sum);
    parts.ensureGroups(3);
    parts.update(new int[] {0, 1, 1, 1, 1, 2}, Batch.of(6, Vector.repeat(WIDEST, LARGEST, 6)));
    Accumulator totals = Aggregates.accumulator(sum);
    totals.ensureGroups(2);
    totals.merge(new int[] {0, 0, 1}, Batch.of(3, parts.states(0, 3)));
    assertThat(Batches.rows(Batch.of(2, totals.results(0, 2))))
        .containsExactly(Arrays.asList((Object) null), List.of(LARGEST));
  }

  @Test
  void onlyShortDecimalsRoundAsDoublesDo() {
    List<Object> cents = sequence(160, row -> row == 0 ? 7L : 0L);
    assertThat(over(bind("avg", DataType.decimal(7, 2)), cents, true)).isEqualTo(437L);
    assertThat(over(bind("avg", DataType.decimal(12, 2)), cents, true)).isEqualTo(438L);
  }

  @Test
  void intervalsRoundHalfUpInAveragesAndDownInMedians() {
    List<Long> months = List.of(1L, 2L);
    assertThat(over(bind("avg", DataType.YEAR_MONTH_INTERVAL), months, true)).isEqualTo(2L);
    assertThat(over(bind("median", DataType.YEAR_MONTH_INTERVAL), months, true)).isEqualTo(1L);
  }

  @ParameterizedTest
  @CsvSource({
    "regr_avgx, 6",
    "regr_avgy, 4.75",
    "regr_sxx, 42",
    "regr_syy, 44.75",
    "regr_sxy, 39",
    "regr_intercept, -0.8214285714285712",
    "regr_r2, 0.8092577813248203",
    "regr_count, 4"
  })
  void regression(String name, double expected) {
    List<List<Object>> rows =
        List.of(
            List.of(1L, 2L),
            List.of(2L, 5L),
            List.of(7L, 6L),
            Arrays.asList(4L, null),
            List.of(9L, 11L));
    BoundAggregate bound = bind(name, DataType.INT, new Expr.Column(1, DataType.INT));
    Number result =
        (Number) Aggregations.over(bound, rows, List.of(DataType.INT, DataType.INT), true);
    assertThat(result.doubleValue()).isCloseTo(expected, within(1e-12));
  }

  @ParameterizedTest
  @CsvSource({
    "4, 0, 1, 3",
    "10, 0, 3, 9",
    "100, 0, 47, 99",
    "1000, 0, 412, 999",
    "20000, 0, 8064, 19999"
  })
  void coarsePercentiles(int count, long tenth, long half, long nineTenths) {
    Expr fractions = new Expr.Literal(List.of(0.1, 0.5, 0.9), DataType.array(DataType.DOUBLE));
    BoundAggregate bound =
        bind("percentile_approx", DataType.BIGINT, fractions, Expr.Literal.ofInt(10));
    assertThat(over(bound, sequence(count, row -> row * 7919 % count), false))
        .isEqualTo(List.of(tenth, half, nineTenths));
  }

  @Test
  void mergedPercentileSummariesKeepTheirAccuracy() {
    int count = 240_000;
    AggregateFunction function =
        bind(
                "percentile_approx",
                DataType.DOUBLE,
                new Expr.Literal(0.3, DataType.DOUBLE),
                Expr.Literal.ofInt(1000))
            .function();
    Accumulator parts = Aggregates.accumulator(function);
    parts.ensureGroups(4);
    parts.update(
        new Random(1).ints(count, 0, 4).toArray(),
        Batch.of(
            count,
            Vector.of(DataType.DOUBLE, sequence(count, row -> (double) (row * 7919 % count)))));
    Accumulator total = Aggregates.accumulator(function);
    total.ensureGroups(1);
    total.merge(new int[4], Batch.of(4, parts.states(0, 4)));
    assertThat((Double) total.results(0, 1).get(0)).isCloseTo(0.3 * count, within(count / 1000.0));
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1, 0",
    "100, 103, 103, 0",
    "300, 296, 296, 0",
    "700, 698, 690, 0",
    "1000, 1026, 990, 0",
    "1500, 1400, 1412, 8",
    "2000, 1947, 1881, 8",
    "3000, 2770, 2930, 0",
    "20000, 19522, 20131, 0"
  })
  void approximateCounts(int count, long ofNumbers, long ofStrings, long tolerance) {
    assertThat(
            (Long)
                over(
                    bind("approx_count_distinct", DataType.BIGINT),
                    sequence(count, row -> row),
                    false))
        .isCloseTo(ofNumbers, within(tolerance));
    assertThat(
            (Long)
                over(
                    bind("approx_count_distinct", DataType.STRING),
                    sequence(count, row -> Bytes.of("customer " + row)),
                    true))
        .isCloseTo(ofStrings, within(tolerance));
  }

  private static List<Object> sequence(int count, LongFunction<Object> value) {
    return LongStream.range(0, count).mapToObj(value).toList();
  }

  private static BoundAggregate bind(String name, DataType type, Expr... others) {
    return Aggregates.resolve(
        name,
        Stream.concat(Stream.of(new Expr.Column(0, type)), Stream.of(others)).toList(),
        Session.DEFAULT);
  }

  private static BoundAggregate lenientSum(DataType type) {
    return Aggregates.resolve("sum", List.of(new Expr.Column(0, type)), LENIENT);
  }

  /** The result over values of the type that the function reads. */
  private static Object over(BoundAggregate bound, List<?> values, boolean merged) {
    Expr argument = bound.arguments().get(0);
    DataType type =
        argument instanceof Expr.Call cast ? cast.arguments().get(0).type() : argument.type();
    return Aggregations.over(
        bound, values.stream().map(List::<Object>of).toList(), List.of(type), merged);
  }
}

package io.nightjar.runtime.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryCollectorTest {
  private static Summary summarize(DataType type, long from, long to, LongFunction<Object> value) {
    SummaryCollector collector = new SummaryCollector(List.of(type));
    for (long start = from; start < to; start += 1000) {
      List<Object> values =
          LongStream.range(start, Math.min(to, start + 1000)).mapToObj(value).toList();
      collector.add(Batch.of(values.size(), Vector.of(type, values)));
    }
    return collector.finish();
  }

  private static ColumnSummary column(DataType type, long rows, LongFunction<Object> value) {
    return summarize(type, 0, rows, value).columns().get(0);
  }

  @Test
  void rowsNullsAndRangeAreExact() {
    ColumnSummary column = column(DataType.BIGINT, 50_000, row -> row % 10 == 0 ? null : row - 7);
    assertThat(column.rows()).isEqualTo(50_000);
    assertThat(column.nulls()).isEqualTo(5_000);
    assertThat(column.min()).isEqualTo(-6L);
    assertThat(column.max()).isEqualTo(49_992L);
    assertThat(column.averageBytes()).isEqualTo(8);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 25, 1000, 8000, 9000, 20_000, 100_000})
  void distinctValuesAreCountedWithinATenth(int values) {
    assertThat(column(DataType.STRING, 100_000, row -> Bytes.of("v" + row % values)).distinct())
        .isCloseTo(values, withinPercentage(10));
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 3000, 40_000})
  void valuesThatPartsShareAreCountedOnce(int values) {
    Summary first = summarize(DataType.BIGINT, 0, 2L * values, row -> row * 1000);
    Summary second = summarize(DataType.BIGINT, values, 3L * values, row -> row * 1000);
    Summary tiny = summarize(DataType.BIGINT, 0, 1, row -> -1L);
    ColumnSummary merged = Summary.merge(List.of(first, second, tiny), 0);
    assertThat(merged.rows()).isEqualTo(4 * values + 1);
    assertThat(merged.distinct()).isCloseTo(3 * values + 1, withinPercentage(10));
    assertThat(merged.min()).isEqualTo(-1L);
    assertThat(merged.max()).isEqualTo((3L * values - 1) * 1000);
  }

  @Test
  void valuesThatComeAfterALongQuietAreCounted() {
    assertThat(column(DataType.BIGINT, 60_000, row -> row < 59_000 ? row % 2 : row * 10).distinct())
        .isCloseTo(1002, withinPercentage(10));
  }

  @Test
  void frequentValuesAreFoundWhereverTheyLie() {
    List<Distribution.Frequent> frequent =
        column(DataType.BIGINT, 200_000, row -> row >= 150_000 ? -1 : row % 2 == 0 ? -2 : row)
            .distribution()
            .frequent();
    assertThat(frequent).extracting(Distribution.Frequent::value).containsExactly(-2L, -1L);
    assertThat(frequent.get(0).share()).isCloseTo(0.375, within(0.03));
    assertThat(frequent.get(1).share()).isCloseTo(0.25, within(0.03));
  }

  @Test
  void partsCountInProportionToTheirRows() {
    Distribution merged =
        Summary.merge(
                List.of(
                    summarize(DataType.BIGINT, 0, 10_000, row -> 5L),
                    summarize(DataType.BIGINT, 0, 30_000, row -> 1000 + row)),
                0)
            .distribution();
    assertThat(merged.frequent()).containsExactly(new Distribution.Frequent(5L, 0.25));
    assertThat(merged.histogram().share(0, 999)).isCloseTo(0.25, within(0.03));
    assertThat(merged.histogram().share(16_000, 1e9)).isCloseTo(0.375, within(0.03));
  }

  @Test
  void aHistogramFollowsUnevenValues() {
    Distribution squares =
        column(DataType.DOUBLE, 100_000, row -> (double) row * (double) row).distribution();
    assertThat(squares.histogram().share(0, 1e8)).isCloseTo(0.1, within(0.02));
    assertThat(squares.histogram().share(1e10, 1e11)).isZero();
    assertThat(squares.within(0, 25e8).histogram().share(0, 1e8)).isCloseTo(0.2, within(0.04));
  }

  @Test
  void oddValuesGiveNoOddFigures() {
    ColumnSummary doubles = column(DataType.DOUBLE, 9, row -> row == 0 ? Double.NaN : (double) row);
    assertThat(doubles.max()).isEqualTo(8.0);
    assertThat(doubles.distribution().histogram().isKnown()).isFalse();
    assertThat(
            column(DataType.BIGINT, 9, row -> row == 0 ? Long.MIN_VALUE : Long.MAX_VALUE)
                .distinct())
        .isEqualTo(2);
    ColumnSummary nulls = column(DataType.INT, 9, row -> null);
    assertThat(nulls.distinct()).isZero();
    assertThat(nulls.min()).isNull();
    ColumnSummary arrays =
        column(DataType.array(DataType.INT), 9, row -> row < 3 ? null : List.of(row));
    assertThat(arrays.nulls()).isEqualTo(3);
    assertThat(arrays.distribution().frequent()).isEmpty();
  }

  @Test
  void theSameRowsGiveTheSameSummaryAndItSurvivesEncoding() throws IOException {
    Map<DataType, LongFunction<Object>> columns =
        Map.of(
            DataType.BIGINT,
            row -> row * row % 9973,
            DataType.DOUBLE,
            row -> (double) (row % 7),
            DataType.decimal(30, 0),
            row -> BigInteger.valueOf(row % 3 - 1).shiftLeft(70),
            DataType.STRING,
            row -> Bytes.of("é" + row % 5));
    for (Map.Entry<DataType, LongFunction<Object>> column : columns.entrySet()) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      summarize(column.getKey(), 0, 30_000, column.getValue()).write(new DataOutputStream(bytes));
      assertThat(Summary.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))))
          .isEqualTo(summarize(column.getKey(), 0, 30_000, column.getValue()));
    }
  }
}

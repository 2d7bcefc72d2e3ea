package io.nightjar.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.expr.Evaluator;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class DecimalArithmeticTest {
  private final Random random = new Random(11);

  @Test
  void operatorsRoundAsBigDecimalDoes() {
    for (int trial = 0; trial < 600; trial++) {
      DataType left = type();
      DataType right = type();
      String operator =
          Sample.pick(List.of("try_add", "try_subtract", "try_multiply", "try_divide"), random);
      Expr call =
          Functions.call(
              operator,
              List.of(new Expr.Column(0, left), new Expr.Column(1, right)),
              Session.DEFAULT);
      Evaluator evaluator = Evaluators.compile(call, Session.DEFAULT, 0);
      for (int row = 0; row < 40; row++) {
        BigDecimal first = Sample.decimal(left, random);
        BigDecimal second = Sample.decimal(right, random);
        Batch batch =
            Batch.ofRows(
                List.of(left, right),
                List.of(List.of(Decimals.box(first, left), Decimals.box(second, right))));
        BigDecimal exact =
            switch (operator) {
              case "try_add" -> first.add(second);
              case "try_subtract" -> first.subtract(second);
              case "try_multiply" -> first.multiply(second);
              default -> second.signum() == 0 ? null : first.divide(second, 100, RoundingMode.DOWN);
            };
        assertThat(number(evaluator.evaluate(batch), call.type()))
            .as("%s(%s, %s) as %s", operator, first, second, call.type())
            .isEqualTo(fitted(exact, call.type()));
      }
    }
  }

  @Test
  void castsRoundAsBigDecimalDoes() {
    for (int trial = 0; trial < 5000; trial++) {
      DataType from = type();
      DataType to = type();
      BigDecimal value = Sample.decimal(from, random);
      for (Expr source :
          List.of(
              new Literal(Decimals.box(value, from), from),
              Literal.ofString(value.toPlainString()))) {
        Vector cast =
            Evaluators.compile(Casts.tryCast(source, to, Session.DEFAULT), Session.DEFAULT, 0)
                .evaluate(Batch.of(1));
        assertThat(number(cast, to)).as("%s to %s", source, to).isEqualTo(fitted(value, to));
      }
    }
  }

  @Test
  void doublesRoundAsTheirTextDoes() {
    for (int digits = 0; digits < 5; digits++) {
      Expr call =
          Functions.call(
              "round",
              List.of(new Expr.Column(0, DataType.DOUBLE), Literal.ofInt(digits)),
              Session.DEFAULT);
      List<Double> values =
          random
              .longs(4000, -1_000_000_000, 1_000_000_000)
              .mapToObj(value -> (double) value * 5 / Math.pow(10, random.nextInt(7)))
              .toList();
      Vector rounded =
          Evaluators.compile(call, Session.DEFAULT, 0)
              .evaluate(Batch.of(values.size(), Vector.of(DataType.DOUBLE, values)));
      for (int row = 0; row < values.size(); row++) {
        assertThat(rounded.get(row))
            .isEqualTo(
                BigDecimal.valueOf(values.get(row))
                    .setScale(digits, RoundingMode.HALF_UP)
                    .doubleValue());
      }
    }
  }

  private DataType type() {
    int precision = 1 + random.nextInt(random.nextBoolean() ? 12 : 38);
    return DataType.decimal(precision, random.nextInt(precision + 1));
  }

  private static BigDecimal number(Vector vector, DataType type) {
    return vector.isNull(0) ? null : Decimals.toBigDecimal(vector.get(0), type);
  }

  private static BigDecimal fitted(BigDecimal exact, DataType type) {
    BigDecimal rounded = exact == null ? null : exact.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded == null || rounded.precision() > type.precision() ? null : rounded;
  }
}

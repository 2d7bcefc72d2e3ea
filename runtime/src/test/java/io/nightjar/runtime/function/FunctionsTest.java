package io.nightjar.runtime.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluator;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FunctionsTest {
  private static final Expr INT_COLUMN = new Expr.Column(0, DataType.INT);
  private static final Session LENIENT = new Session(ZoneOffset.UTC, false, 0, 0);

  private static Expr call(String name, Expr... arguments) {
    return Functions.call(name, List.of(arguments), Session.DEFAULT);
  }

  private static void assertFails(Expr expr, Session session, String message) {
    assertThatThrownBy(() -> Evaluators.fold(expr, session))
        .isInstanceOf(UserException.class)
        .hasMessage(message);
  }

  @Test
  void errorsNameTheValuesAndTheWayOut() {
    assertFails(
        call("+", Literal.ofInt(Integer.MAX_VALUE), Literal.ofInt(1)),
        Session.DEFAULT,
        "INT overflow in 2147483647 + 1; use try_add to get NULL instead");
    assertFails(
        call("/", Literal.ofInt(7), Literal.ofInt(0)),
        Session.DEFAULT,
        "division by zero in 7.0 / 0.0; use try_divide to get NULL instead");
    assertFails(
        Casts.explicit(Literal.ofString("12 kg"), DataType.INT, Session.DEFAULT),
        Session.DEFAULT,
        "cannot cast the STRING value '12 kg' to INT: it is malformed or out of range; use try_cast to get NULL instead");
  }

  @Test
  void aWrongCallShowsWhatTheFunctionTakes() {
    assertThatThrownBy(() -> call("LPAD", INT_COLUMN))
        .hasMessageContaining("cannot call lpad(INT)")
        .hasMessageContaining("lpad(string, int[, string])");
  }

  @Test
  void outsideAnsiModeIntegersWrapButStoresStillFail() {
    Expr sum =
        Functions.call("+", List.of(Literal.ofInt(Integer.MAX_VALUE), Literal.ofInt(1)), LENIENT);
    assertThat(Evaluators.fold(sum, LENIENT)).isEqualTo(Literal.ofInt(Integer.MIN_VALUE));
    assertThatThrownBy(
            () ->
                Evaluators.fold(
                    Casts.storeAssignment(Literal.ofInt(300), DataType.TINYINT, LENIENT), LENIENT))
        .hasMessageContaining("value 300 to TINYINT");
  }

  @Test
  void textIsNotStoredInANumberColumn() {
    assertThatThrownBy(
            () -> Casts.storeAssignment(Literal.ofString("1"), DataType.INT, Session.DEFAULT))
        .hasMessageContaining("cannot safely store STRING");
  }

  @Test
  void aColumnStaysBareWhereTheConstantFitsItsType() {
    Expr bare = call("<", INT_COLUMN, Literal.ofInt(5));
    assertThat(call("<", INT_COLUMN, Literal.ofBigint(5))).isEqualTo(bare);
    assertThat(call("<", INT_COLUMN, Literal.ofString("5"))).isEqualTo(bare);
    assertThat(call("<", INT_COLUMN, new Literal(50L, DataType.decimal(2, 1)))).isEqualTo(bare);
    assertThat(Exprs.children(call("<", INT_COLUMN, new Literal(55L, DataType.decimal(2, 1)))))
        .doesNotContain(INT_COLUMN);
    assertThat(Exprs.children(call("<", INT_COLUMN, Literal.ofBigint(1L << 40))))
        .doesNotContain(INT_COLUMN);
  }

  @Test
  void seedsGiveSparksRandomNumbers() {
    assertThat(Evaluators.fold(call("rand", Literal.ofInt(42)), Session.DEFAULT).value())
        .isEqualTo(0.619189370225301);
    assertThat(Evaluators.fold(call("randn", Literal.ofInt(7)), Session.DEFAULT).value())
        .isEqualTo(-1.773755556110447);
  }

  @Test
  void aTaskRepeatsItsOwnRandomValuesAndNoOthers() {
    List<List<Object>> draws = new ArrayList<>();
    for (int task : new int[] {0, 0, 1}) {
      Vector values =
          Evaluators.compile(call("uuid"), Session.DEFAULT, task).evaluate(Batch.of(50));
      draws.add(IntStream.range(0, values.size()).mapToObj(values::get).toList());
    }
    assertThat(draws.get(0))
        .doesNotHaveDuplicates()
        .isEqualTo(draws.get(1))
        .doesNotContainAnyElementsOf(draws.get(2));
  }

  @Test
  void oversizedResultsAreRefusedBeforeTheyAreBuilt() {
    Expr huge = Literal.ofInt(Integer.MAX_VALUE);
    assertThatThrownBy(
            () -> Evaluators.fold(call("repeat", Literal.ofString("ab"), huge), Session.DEFAULT))
        .hasMessageContaining("1 GiB");
    assertThatThrownBy(
            () -> Evaluators.fold(call("sequence", Literal.ofInt(0), huge), Session.DEFAULT))
        .hasMessageContaining("million elements");
  }

  @Test
  void likeAgreesWithRegularExpressions() {
    Random random = new Random(3);
    Evaluator like =
        Evaluators.compile(
            call("like", new Expr.Column(0, DataType.STRING), new Expr.Column(1, DataType.STRING)),
            Session.DEFAULT,
            0);
    for (int trial = 0; trial < 20_000; trial++) {
      String text = word(List.of("a", "b", "é", "😀"), random);
      String pattern = word(List.of("a", "b", "é", "%", "%", "_"), random);
      Batch batch =
          Batch.ofRows(
              List.of(DataType.STRING, DataType.STRING),
              List.of(List.of(Bytes.of(text), Bytes.of(pattern))));
      assertThat(like.evaluate(batch).get(0))
          .as("%s LIKE %s", text, pattern)
          .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')) ? 1L : 0L);
    }
  }

  private static String word(List<String> letters, Random random) {
    return Stream.generate(() -> Sample.pick(letters, random))
        .limit(random.nextInt(letters.contains("%") ? 7 : 14))
        .collect(Collectors.joining());
  }
}

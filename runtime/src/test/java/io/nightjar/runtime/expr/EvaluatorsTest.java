package io.nightjar.runtime.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.function.Sample;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EvaluatorsTest {
  private static final List<DataType> TYPES =
      List.of(
          DataType.BIGINT,
          DataType.BIGINT,
          DataType.STRING,
          DataType.STRING,
          DataType.DOUBLE,
          DataType.DOUBLE,
          DataType.decimal(38, 10),
          DataType.decimal(38, 10));
  private static final Expr NUMBER = new Expr.Column(0, DataType.BIGINT);
  private static final Expr TEXT = new Expr.Column(0, DataType.STRING);

  private final Random random = new Random(5);

  private static Expr call(String name, Expr... arguments) {
    return Functions.call(name, List.of(arguments), Session.DEFAULT);
  }

  private static List<Object> values(Expr expr, Batch batch) {
    Vector vector = Evaluators.compile(expr, Session.DEFAULT, 0).evaluate(batch);
    return IntStream.range(0, vector.size()).mapToObj(vector::get).toList();
  }

  @Test
  void conditionsAgreeWithRowByRowLogic() {
    for (int trial = 0; trial < 1500; trial++) {
      List<List<Object>> rows =
          Stream.generate(
                  () -> TYPES.stream().map(type -> Sample.valueOrNull(type, random)).toList())
              .limit(random.nextInt(60))
              .toList();
      Batch batch =
          Batch.of(
              rows.size(),
              IntStream.range(0, TYPES.size())
                  .mapToObj(
                      i -> column(TYPES.get(i), rows.stream().map(row -> row.get(i)).toList()))
                  .toList());
      Expr condition = condition(3);
      List<Object> expected = rows.stream().map(row -> interpret(condition, row)).toList();
      assertThat(values(condition, batch)).as("%s", condition).isEqualTo(expected);
      int[] kept = new int[rows.size()];
      int count = Evaluators.predicate(condition, Session.DEFAULT, 0).select(batch, kept);
      assertThat(Arrays.copyOf(kept, count))
          .as("%s", condition)
          .isEqualTo(
              IntStream.range(0, rows.size())
                  .filter(row -> Objects.equals(expected.get(row), 1L))
                  .toArray());
    }
  }

  @Test
  void laterArgumentsSeeOnlyTheRowsThatReachThem() {
    Batch batch = Batch.of(3, Vector.of(DataType.BIGINT, List.of(0L, 2L, 0L)));
    Expr zero = call("=", NUMBER, Literal.ofInt(0));
    Expr quotient = call("div", Literal.ofInt(6), NUMBER);
    Expr three = call("=", quotient, Literal.ofInt(3));
    assertThat(values(call("if", zero, Literal.ofInt(-1), quotient), batch))
        .containsExactly(-1L, 3L, -1L);
    assertThat(values(call("coalesce", call("nullif", NUMBER, Literal.ofInt(2)), quotient), batch))
        .containsExactly(0L, 3L, 0L);
    assertThat(values(call("or", zero, three), batch)).containsExactly(1L, 1L, 1L);
    assertThat(
            Evaluators.predicate(call("and", call("not", zero), three), Session.DEFAULT, 0)
                .filter(batch)
                .size())
        .isEqualTo(1);
    assertThat(
            values(
                call(
                    "if",
                    call("isnull", NUMBER),
                    call("div", Literal.ofInt(1), Literal.ofInt(0)),
                    NUMBER),
                batch))
        .containsExactly(0L, 2L, 0L);
  }

  @Test
  void onlyDictionaryEntriesInUseRaiseErrors() {
    BytesVector dictionary =
        (BytesVector) Vector.of(DataType.STRING, List.of(Bytes.of("7"), Bytes.of("oops")));
    Expr cast = Casts.explicit(TEXT, DataType.INT, Session.DEFAULT);
    assertThat(values(cast, Batch.of(4, BytesVector.coded(4, null, dictionary, new int[4]))))
        .containsExactly(7L, 7L, 7L, 7L);
    assertThatThrownBy(
            () ->
                values(
                    cast,
                    Batch.of(4, BytesVector.coded(4, null, dictionary, new int[] {0, 0, 0, 1}))))
        .hasMessageContaining("'oops'");
  }

  @Test
  void aFunctionOfCodedStringsStaysCoded() {
    BytesVector dictionary =
        (BytesVector) Vector.of(DataType.STRING, List.of(Bytes.of("a"), Bytes.of("b")));
    Batch batch =
        Batch.of(
            4,
            BytesVector.coded(
                4, new boolean[] {false, true, false, false}, dictionary, new int[] {1, 0, 0, 1}));
    Expr upper = call("upper", TEXT);
    assertThat(values(upper, batch))
        .containsExactly(Bytes.of("B"), null, Bytes.of("A"), Bytes.of("B"));
    assertThat(
            ((BytesVector) Evaluators.compile(upper, Session.DEFAULT, 0).evaluate(batch)).coding())
        .isNotNull();
  }

  @Test
  void aSharedSubexpressionIsComputedOnce() {
    Expr doubled = call("*", NUMBER, Literal.ofInt(2));
    Batch result =
        Evaluators.compileAll(
                List.of(doubled, call("*", NUMBER, Literal.ofInt(2))), Session.DEFAULT, 0)
            .evaluate(Batch.of(1, Vector.of(DataType.BIGINT, List.of(4L))));
    assertThat(result.row(0)).containsExactly(8L, 8L);
    assertThat(result.column(0)).isSameAs(result.column(1));
  }

  @Test
  void lambdasSeeTheirOwnRowAndNoUnusedElement() {
    Vector elements = Vector.of(DataType.BIGINT, List.of(0L, 2L, 3L, 0L));
    Vector arrays =
        new ArrayVector(
            4,
            new boolean[] {false, true, false, false},
            elements,
            new int[] {1, 0, 2, 0},
            new int[] {2, 4, 1, 0});
    Batch batch = Batch.of(4, Vector.of(DataType.BIGINT, List.of(6L, 1L, 30L, 5L)), arrays);
    Expr array = new Expr.Column(1, DataType.array(DataType.BIGINT));
    Expr.Parameter item = new Expr.Parameter(0, DataType.BIGINT);
    Expr.Parameter total = new Expr.Parameter(1, DataType.BIGINT);
    Expr share = call("div", NUMBER, item);
    assertThat(values(call("transform", array, new Expr.Lambda(List.of(item), share)), batch))
        .containsExactly(List.of(3L, 2L), null, List.of(10L), List.of());
    assertThat(
            values(
                call(
                    "exists",
                    array,
                    new Expr.Lambda(List.of(item), call("=", share, Literal.ofInt(2)))),
                batch))
        .containsExactly(1L, null, 0L, 0L);
    Expr merge = new Expr.Lambda(List.of(total, item), call("+", total, share));
    Expr finish = new Expr.Lambda(List.of(total), call("-", total, NUMBER));
    assertThat(values(call("aggregate", array, Literal.ofBigint(0), merge, finish), batch))
        .containsExactly(-1L, null, -20L, -5L);
  }

  /** Half of the string columns have a dictionary. */
  private Vector column(DataType type, List<Object> values) {
    Vector plain = Sample.withGarbage(type, values, random);
    if (!(plain instanceof BytesVector strings) || random.nextBoolean()) {
      return plain;
    }
    List<Bytes> entries =
        IntStream.range(0, values.size()).mapToObj(strings::bytes).distinct().toList();
    int[] codes =
        IntStream.range(0, values.size()).map(row -> entries.indexOf(strings.bytes(row))).toArray();
    return BytesVector.coded(
        values.size(), plain.nulls(), (BytesVector) Vector.of(type, entries), codes);
  }

  private Expr condition(int depth) {
    int index = random.nextInt(TYPES.size());
    return switch (random.nextInt(depth == 0 ? 4 : 9)) {
      case 0, 1 ->
          call(
              Sample.pick(List.of("=", "<>", "<", "<=", ">", ">=", "<=>"), random),
              operand(index),
              operand(index));
      case 2 -> call("in", operand(index), operand(index), operand(index), operand(index));
      case 3 -> call("isnull", operand(index));
      case 4 -> call("not", condition(depth - 1));
      case 5 -> call("if", condition(depth - 1), condition(depth - 1), condition(depth - 1));
      default ->
          call(random.nextBoolean() ? "and" : "or", condition(depth - 1), condition(depth - 1));
    };
  }

  private Expr operand(int index) {
    DataType type = TYPES.get(index);
    return switch (random.nextInt(7)) {
      case 0 -> call("coalesce", operand(index), operand(index));
      case 1, 2, 3 -> new Literal(Sample.valueOrNull(type, random), type);
      default -> new Expr.Column(index ^ random.nextInt(2), type);
    };
  }

  private static Object interpret(Expr expr, List<Object> row) {
    if (!(expr instanceof Expr.Call call)) {
      return expr instanceof Expr.Column column
          ? row.get(column.index())
          : ((Literal) expr).value();
    }
    List<Object> values =
        call.arguments().stream().map(argument -> interpret(argument, row)).toList();
    Object first = values.get(0);
    return switch (call.function()) {
      case "and" -> connect(values, 0L);
      case "or" -> connect(values, 1L);
      case "not" -> compare("=", first, 0L);
      case "isnull" -> first == null ? 1L : 0L;
      case "case" -> values.get(Objects.equals(first, 1L) ? 1 : 2);
      case "coalesce" -> first == null ? values.get(1) : first;
      case "in" ->
          connect(values.stream().skip(1).map(item -> compare("=", first, item)).toList(), 1L);
      case "<=>" -> ValueOrder.compareBoxed(first, values.get(1)) == 0 ? 1L : 0L;
      default -> compare(call.function(), first, values.get(1));
    };
  }

  private static Object connect(List<Object> values, Long deciding) {
    return values.contains(deciding)
        ? deciding
        : values.contains(null) ? null : (Object) (1 - deciding);
  }

  private static Object compare(String operator, Object left, Object right) {
    if (left == null || right == null) {
      return null;
    }
    return operator.contains(
            List.of("<", "=", ">").get(Integer.signum(ValueOrder.compareBoxed(left, right)) + 1))
        ? 1L
        : 0L;
  }
}

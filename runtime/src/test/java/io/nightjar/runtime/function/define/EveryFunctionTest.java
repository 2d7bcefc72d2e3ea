package io.nightjar.runtime.function.define;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Family;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.function.Sample;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Holds for every function and cast: a batch gives what its rows give one by one as literals, NULL
 * slots raise nothing, and bad input raises only errors that are meant for users.
 */
class EveryFunctionTest {
  private static final int ROWS = 12;
  private static final List<Session> SESSIONS =
      List.of(Session.DEFAULT, new Session(ZoneId.of("America/New_York"), false, 0, 0));

  private final Random random = new Random(7);

  @Test
  void functionsAgreeWithThemselves() {
    int checked = 0;
    for (Family family : Family.values()) {
      for (Map.Entry<String, Definition> named : family.definitions().entrySet()) {
        for (Overload overload : named.getValue().overloads()) {
          if (!overload.annotation().internal() && Functions.isDeterministic(named.getKey())) {
            checked += checkOverload(named.getKey(), overload.signature());
          }
        }
      }
    }
    assertThat(checked).isGreaterThan(1000);
  }

  @Test
  void castsAgreeWithThemselves() {
    int checked = 0;
    for (Session session : SESSIONS) {
      for (DataType from : Sample.TYPES) {
        for (DataType to : Sample.TYPES) {
          checked +=
              check(List.of(from), session, values -> Casts.explicit(values.get(0), to, session));
        }
      }
    }
    assertThat(checked).isGreaterThan(250);
  }

  @Test
  void everyFunctionIsDescribedAndNamedOnce() {
    List<String> names = new ArrayList<>();
    for (Family family : Family.values()) {
      names.addAll(family.definitions().keySet());
      family
          .definitions()
          .forEach(
              (name, definition) ->
                  assertThat(name.startsWith("$") || definition.doc().endsWith("."))
                      .as(name)
                      .isTrue());
    }
    assertThat(names).doesNotHaveDuplicates().hasSizeGreaterThan(300);
  }

  private int checkOverload(String name, Signature signature) {
    int checked = 0;
    // Operators take many pairs of types under one signature.
    int attempts = Character.isLetter(name.charAt(0)) ? 4 : 150;
    for (int attempt = 0; attempt < attempts; attempt++) {
      List<DataType> types = new ArrayList<>();
      for (Signature.Parameter parameter : signature.parameters()) {
        List<DataType> fitting =
            Sample.TYPES.stream().filter(parameter.pattern()::accepts).toList();
        boolean repeats =
            !types.isEmpty() && fitting.contains(types.get(0)) && random.nextBoolean();
        types.add(
            repeats
                ? types.get(0)
                : Sample.pick(fitting.isEmpty() ? Sample.TYPES : fitting, random));
      }
      Session session = SESSIONS.get(attempt % SESSIONS.size());
      checked += check(types, session, values -> Functions.call(name, values, session));
    }
    return checked;
  }

  private int check(List<DataType> types, Session session, Function<List<Expr>, Expr> call) {
    Expr expr;
    try {
      expr =
          call.apply(
              IntStream.range(0, types.size())
                  .<Expr>mapToObj(i -> new Expr.Column(i, types.get(i)))
                  .toList());
    } catch (UserException refused) {
      return 0;
    }
    List<List<Object>> rows = new ArrayList<>();
    List<Object> expected = new ArrayList<>();
    for (int attempt = 0; attempt < ROWS; attempt++) {
      List<Object> row = types.stream().map(type -> Sample.valueOrNull(type, random)).toList();
      Expr constant =
          Exprs.transform(
              expr,
              part ->
                  part instanceof Expr.Column column
                      ? new Literal(row.get(column.index()), column.type())
                      : part);
      try {
        expected.add(Evaluators.fold(constant, session).value());
        rows.add(row);
      } catch (UserException badRow) {
        assertThat(badRow).hasMessageNotContaining("Exception");
      } catch (RuntimeException bug) {
        throw new AssertionError(constant.toString(), bug);
      }
    }
    List<Vector> columns =
        IntStream.range(0, types.size())
            .mapToObj(
                i ->
                    Sample.withGarbage(
                        types.get(i), rows.stream().map(row -> row.get(i)).toList(), random))
            .toList();
    Vector actual = Evaluators.compile(expr, session, 0).evaluate(Batch.of(rows.size(), columns));
    assertThat(IntStream.range(0, actual.size()).mapToObj(actual::get).toList())
        .as("%s over %s", expr, rows)
        .isEqualTo(expected);
    return 1;
  }
}

package io.nightjar.runtime.operator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.RandomRows;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperatorsTest {
  private static final List<DataType> NUMBER = List.of(DataType.BIGINT);
  private static final Expr FIRST = new Expr.Column(0, DataType.BIGINT);

  @TempDir Path directory;
  private TestTask task;

  @BeforeEach
  void createTask() {
    task = new TestTask(directory, 1 << 20);
  }

  @Test
  void filtersAndProjects() throws IOException {
    Expr large = Functions.call(">", List.of(FIRST, Expr.Literal.ofBigint(1)), Session.DEFAULT);
    Expr doubled = Functions.call("+", List.of(FIRST, FIRST), Session.DEFAULT);
    PlanNode plan =
        new PlanNode.Project(
            new PlanNode.Filter(numbers("a", 1, 2, 3), large), List.of(doubled, FIRST));
    assertThat(task.run(plan)).containsExactly(List.of(4L, 2L), List.of(6L, 3L));
  }

  @Test
  void expandsEachRowOnceForEachProjection() throws IOException {
    PlanNode plan =
        new PlanNode.Expand(
            numbers("a", 1, 2), List.of(List.of(FIRST), List.of(Expr.Literal.ofBigint(9))));
    assertThat(task.run(plan))
        .containsExactlyInAnyOrder(List.of(1L), List.of(2L), List.of(9L), List.of(9L));
  }

  @Test
  void opensInputsOneByOneAndOnlyAsFarAsALimitNeeds() throws IOException {
    PlanNode union =
        new PlanNode.Union(List.of(numbers("a", 1, 2), numbers("b", 3, 4, 5), numbers("c", 6)));
    assertThat(task.run(new PlanNode.Limit(union, 1, 2))).containsExactly(List.of(2L), List.of(3L));
    assertThat(task.events()).containsExactly("open a", "close a", "open b", "close b");
  }

  @Test
  void stopsWhenInterrupted() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> task.run(numbers("a", 1))).isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void unnestsAsALoopWould() throws IOException {
    for (int seed = 0; seed < 60; seed++) {
      Random random = new Random(seed);
      RandomRows values = new RandomRows(random);
      List<DataType> types = List.of(DataType.INT, DataType.array(values.types(1).get(0)));
      List<List<Object>> rows = values.rows(types, 1 + random.nextInt(50));
      if (seed % 20 < 2) {
        rows.get(0).set(1, Collections.nCopies(2 * Batch.TARGET_ROWS + 1, null));
      }
      boolean outer = seed % 2 == 0;
      List<List<Object>> expected = new ArrayList<>();
      for (List<Object> row : rows) {
        List<?> elements = row.get(1) == null ? List.of() : (List<?>) row.get(1);
        for (int position = 0; position < elements.size(); position++) {
          expected.add(Arrays.asList(row.get(0), (long) position, elements.get(position)));
        }
        if (outer && elements.isEmpty()) {
          expected.add(Arrays.asList(row.get(0), null, null));
        }
      }
      PlanNode unnest = new PlanNode.Unnest(TestTask.read("rows", types, rows, random), 1, outer);
      List<Expr> columns =
          Stream.of(0, 2, 3)
              .<Expr>map(index -> new Expr.Column(index, unnest.types().get(index)))
              .toList();
      assertThat(task.run(new PlanNode.Project(unnest, columns)))
          .as("seed %d", seed)
          .isEqualTo(expected);
    }
  }

  private static PlanNode numbers(String name, long... values) {
    return TestTask.read(
        name,
        NUMBER,
        Arrays.stream(values)
            .mapToObj(value -> Batch.ofRows(NUMBER, List.of(List.of(value))))
            .toList());
  }
}

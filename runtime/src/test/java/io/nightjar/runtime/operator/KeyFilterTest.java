package io.nightjar.runtime.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.format.KeySieve;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.PlanNode.JoinKind;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFilterTest {
  private static final List<DataType> PAIR = List.of(DataType.BIGINT, DataType.BIGINT);

  @TempDir Path directory;

  @Test
  void filtersNeverChangeAResult() throws IOException {
    int filtered = 0;
    for (int seed = 0; seed < 400; seed++) {
      TestTask task = new TestTask(directory, 1 << 30);
      List<List<Object>> rows = task.run(tree(new Random(seed), 4, false));
      List<List<Object>> unfiltered =
          new TestTask(directory, 1 << 30).run(tree(new Random(seed), 4, true));
      assertThat(TestTask.bag(rows)).as("seed %d", seed).isEqualTo(TestTask.bag(unfiltered));
      filtered += task.events().stream().anyMatch(event -> event.startsWith("filter")) ? 1 : 0;
    }
    assertThat(filtered).isGreaterThan(50);
  }

  @Test
  void aFilterReachesTheScanBelowAnotherJoin() throws IOException {
    Random random = new Random(1);
    List<List<Object>> rows = List.of(List.of(1L, 1L));
    PlanNode lower =
        new PlanNode.HashJoin(
            JoinKind.PROBE_OUTER,
            TestTask.read("facts", PAIR, rows, random),
            TestTask.read("b", PAIR, rows, random),
            List.of(new PlanNode.JoinKey(0, 0, false)),
            null,
            List.of(1, 3),
            true);
    PlanNode upper =
        new PlanNode.HashJoin(
            JoinKind.INNER,
            lower,
            TestTask.read("c", PAIR, rows, random),
            List.of(new PlanNode.JoinKey(0, 0, false)),
            null,
            List.of(0, 1),
            true);
    TestTask task = new TestTask(directory, 1 << 30);
    assertThat(task.run(upper)).isEqualTo(rows);
    assertThat(task.events())
        .filteredOn(event -> event.startsWith("filter"))
        .containsExactly("filter facts[1]");
  }

  @Test
  void aSieveRestsWhileItDropsLittleAndThenTriesAgain() {
    int[] passing = {Batch.TARGET_ROWS};
    int[] tests = {0};
    KeyFilter.Membership keys =
        (batch, scratch, rowsOut) -> {
          tests[0]++;
          return passing[0];
        };
    KeySieve sieve = new KeySieve(new KeyFilter(List.of(), keys, null));
    IntStream.range(0, 1000).forEach(round -> sieve.filter(Batch.of(Batch.TARGET_ROWS)));
    assertThat(tests[0]).isBetween(2, 30);
    passing[0] = 0;
    assertThat(
            IntStream.range(0, 1000)
                .filter(round -> sieve.filter(Batch.of(Batch.TARGET_ROWS)).size() == 0)
                .count())
        .isGreaterThan(700);
  }

  /**
   * A random plan of two columns. No filter passes a fence, which is a limit that is not reached.
   */
  private static PlanNode tree(Random random, int depth, boolean fenced) {
    PlanNode node = depth == 0 ? table(random) : operator(random, tree(random, depth - 1, fenced));
    return fenced ? new PlanNode.Limit(node, 0, Long.MAX_VALUE) : node;
  }

  private static PlanNode operator(Random random, PlanNode input) {
    Expr second = new Expr.Column(1, DataType.BIGINT);
    return switch (random.nextInt(8)) {
      case 0 -> new PlanNode.Union(List.of(input, table(random)));
      case 1 ->
          new PlanNode.Project(
              input, List.of(second, Functions.call("negative", List.of(second), Session.DEFAULT)));
      case 2 -> {
        AggregateFunction count =
            Aggregates.resolve("count", List.of(), Session.DEFAULT).function();
        yield new PlanNode.Aggregate(
            input,
            PlanNode.Step.COMPLETE,
            List.of(1),
            List.of(new PlanNode.AggregateCall(count, List.of(), -1)));
      }
      default -> {
        JoinKind kind =
            random.nextBoolean()
                ? JoinKind.INNER
                : List.of(JoinKind.values()).get(random.nextInt(8));
        int from = kind.name().matches("BUILD_(SEMI|ANTI)") ? 2 : 0;
        int to = kind.name().matches("PROBE_(SEMI|ANTI)") ? 2 : 4;
        List<PlanNode.JoinKey> keys =
            Stream.generate(
                    () ->
                        new PlanNode.JoinKey(
                            random.nextInt(2), random.nextInt(2), random.nextInt(3) == 0))
                .limit(1 + random.nextInt(3) / 2)
                .toList();
        yield new PlanNode.HashJoin(
            kind,
            input,
            table(random),
            keys,
            null,
            random.ints(2, from, to).boxed().toList(),
            false);
      }
    };
  }

  private static PlanNode table(Random random) {
    List<List<Object>> rows =
        Stream.generate(
                () ->
                    random
                        .longs(2, -1, 8)
                        .<Object>mapToObj(value -> value < 0 ? null : value)
                        .toList())
            .limit(8)
            .toList();
    return TestTask.read("table", PAIR, rows, random);
  }
}

package io.nightjar.runtime.operator.join;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.operator.Operators;
import io.nightjar.runtime.operator.TestTask;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.PlanNode.JoinKey;
import io.nightjar.runtime.plan.PlanNode.JoinKind;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.RandomRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HashJoinTest {
  private static final long AMPLE = 1L << 30;
  private static final List<DataType> PAIR = List.of(DataType.BIGINT, DataType.BIGINT);
  private static final List<JoinKey> FIRST_COLUMNS = List.of(new JoinKey(0, 0, false));

  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(JoinKind.class)
  void agreesWithNestedLoops(JoinKind kind) throws IOException {
    int spills = 0;
    for (int seed = 0; seed < 150; seed++) {
      Random random = new Random(seed * 1000L + kind.name().hashCode());
      long memory = seed % 10 > 0 ? AMPLE : 1 + random.nextInt(10_000);
      RandomRows values = new RandomRows(random);
      List<DataType> types = values.types(random.nextInt(4));
      if (seed % 3 == 0) {
        types.replaceAll(type -> DataType.BIGINT);
      }
      List<JoinKey> keys =
          IntStream.range(0, types.size())
              .mapToObj(key -> new JoinKey(key, key, random.nextInt(4) == 0))
              .toList();
      types.addAll(values.types(1));
      types.add(DataType.INT);
      List<List<Object>> pool = values.rows(types, 1 + random.nextInt(200));
      List<List<Object>> probe = sample(pool, random);
      List<List<Object>> build = sample(pool, random);
      Expr residual =
          random.nextBoolean() ? null : less(types.size() - 1, 2 * types.size() - 1, DataType.INT);
      PlanNode.HashJoin join =
          new PlanNode.HashJoin(
              kind,
              TestTask.read("probe", types, probe, random),
              TestTask.read("build", types, build, random),
              keys,
              residual,
              outputs(kind, types.size(), random),
              kind.name().matches("INNER|PROBE_.*") && random.nextBoolean());
      TestTask task = new TestTask(directory, memory);
      assertThat(TestTask.bag(task.run(join)))
          .as("seed %d", seed)
          .isEqualTo(TestTask.bag(nestedLoops(join, probe, build)));
      spills += task.spillCount();
    }
    assertThat(spills).isPositive();
  }

  @ParameterizedTest
  @EnumSource(JoinKind.class)
  void joinsOneKeyThatIsLargerThanMemory(JoinKind kind) throws IOException {
    Random random = new Random(0);
    List<List<Object>> build =
        LongStream.range(0, 20_000)
            .mapToObj(row -> List.<Object>of(row % 50 == 0 ? row : 7L, row))
            .toList();
    List<List<Object>> probe =
        List.of(
            List.of(7L, 19_000L),
            List.of(7L, 30_000L),
            List.of(7L, 3L),
            List.of(100L, 1L),
            List.of(-1L, 1L));
    PlanNode.HashJoin join =
        new PlanNode.HashJoin(
            kind,
            TestTask.read("probe", PAIR, probe, random),
            inBatches("build", build),
            FIRST_COLUMNS,
            less(1, 3, DataType.BIGINT),
            outputs(kind, 2, random),
            false);
    TestTask task = new TestTask(directory, 100_000);
    assertThat(TestTask.bag(task.run(join)))
        .isEqualTo(TestTask.bag(nestedLoops(join, probe, build)));
    assertThat(task.events())
        .containsExactly("open build", "close build", "open probe", "close probe");
    assertThat(task.spillCount()).isPositive();
  }

  @Test
  void givesManyDuplicatesInBoundedBatches() throws IOException {
    List<List<Object>> rows = Collections.nCopies(1000, List.of(1L, 2L));
    long count = 0;
    try (BatchSource output =
        Operators.open(join(JoinKind.INNER, rows, rows, false), new TestTask(directory, AMPLE))) {
      for (Batch batch = output.next(); batch != null; batch = output.next()) {
        assertThat(batch.size()).isLessThanOrEqualTo(Batch.TARGET_ROWS);
        count += batch.size();
      }
    }
    assertThat(count).isEqualTo(1_000_000);
  }

  @Test
  void leavesTheProbeSideUnreadIfNothingCanMatch() throws IOException {
    TestTask task = new TestTask(directory, AMPLE);
    for (JoinKind kind : List.of(JoinKind.INNER, JoinKind.PROBE_SEMI)) {
      assertThat(task.run(join(kind, List.of(List.of(1L, 1L)), List.of(), false))).isEmpty();
    }
    assertThat(task.events()).doesNotContain("open probe");
  }

  @Test
  void keepsOnlyTheDistinctKeysOfASemiJoin() throws IOException {
    List<List<Object>> build =
        LongStream.range(0, 100_000).mapToObj(row -> List.<Object>of(row % 10, row)).toList();
    TestTask task = new TestTask(directory, 50_000);
    assertThat(
            task.run(
                join(
                    JoinKind.PROBE_SEMI, List.of(List.of(3L, 1L), List.of(10L, 2L)), build, false)))
        .containsExactly(List.of(3L, 1L));
    assertThat(task.spillCount()).isZero();
  }

  @Test
  void tasksShareOneBroadcastTable() throws Exception {
    List<List<Object>> rows =
        LongStream.range(0, 20_000)
            .mapToObj(row -> List.<Object>of(row * 0x9E3779B97F4A7C15L, row))
            .toList();
    PlanNode join = join(JoinKind.INNER, rows, rows, true);
    TestTask task = new TestTask(directory, AMPLE);
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try {
      Callable<List<List<Object>>> run = () -> task.run(join);
      for (Future<List<List<Object>>> result : threads.invokeAll(Collections.nCopies(4, run))) {
        assertThat(result.get()).isEqualTo(rows);
      }
    } finally {
      threads.shutdown();
    }
    assertThat(task.events()).containsOnlyOnce("open build");
  }

  private static PlanNode join(
      JoinKind kind, List<List<Object>> probe, List<List<Object>> build, boolean broadcast) {
    List<Integer> outputs = List.of(0, kind == JoinKind.INNER ? 3 : 1);
    return new PlanNode.HashJoin(
        kind,
        inBatches("probe", probe),
        inBatches("build", build),
        FIRST_COLUMNS,
        null,
        outputs,
        broadcast);
  }

  private static PlanNode inBatches(String name, List<List<Object>> rows) {
    List<Batch> batches = new ArrayList<>();
    for (int from = 0; from < rows.size(); from += 500) {
      batches.add(Batch.ofRows(PAIR, rows.subList(from, Math.min(rows.size(), from + 500))));
    }
    return TestTask.read(name, PAIR, batches);
  }

  private static Expr less(int left, int right, DataType type) {
    return new Expr.Call(
        Forms.LESS,
        List.of(new Expr.Column(left, type), new Expr.Column(right, type)),
        DataType.BOOLEAN);
  }

  /** Some rows of the pool: sometimes none or one, and sometimes each at most once. */
  private static List<List<Object>> sample(List<List<Object>> pool, Random random) {
    int count = random.nextInt(random.nextInt(6) == 0 ? 2 : pool.size() + 1);
    IntStream picks = random.ints(count, 0, pool.size());
    return (random.nextBoolean() ? picks.distinct() : picks).mapToObj(pool::get).toList();
  }

  private static List<Integer> outputs(JoinKind kind, int width, Random random) {
    int from = kind == JoinKind.BUILD_SEMI || kind == JoinKind.BUILD_ANTI ? width : 0;
    int to = kind == JoinKind.PROBE_SEMI || kind == JoinKind.PROBE_ANTI ? width : 2 * width;
    return random.ints(random.nextInt(6), from, to).boxed().toList();
  }

  private static List<List<Object>> nestedLoops(
      PlanNode.HashJoin join, List<List<Object>> probe, List<List<Object>> build) {
    String kind = join.kind().name();
    List<Object> nulls = Collections.nCopies(join.probe().types().size(), null);
    List<List<Object>> result = new ArrayList<>();
    boolean[] buildMatched = new boolean[build.size()];
    for (List<Object> left : probe) {
      boolean matched = false;
      for (int row = 0; row < build.size(); row++) {
        if (matches(join, left, build.get(row))) {
          matched = true;
          buildMatched[row] = true;
          if (kind.matches("INNER|.*OUTER")) {
            result.add(output(join, left, build.get(row)));
          }
        }
      }
      if (kind.matches(matched ? "PROBE_SEMI" : "PROBE_ANTI|PROBE_OUTER|FULL_OUTER")) {
        result.add(output(join, left, nulls));
      }
    }
    for (int row = 0; row < build.size(); row++) {
      if (kind.matches(buildMatched[row] ? "BUILD_SEMI" : "BUILD_ANTI|BUILD_OUTER|FULL_OUTER")) {
        result.add(output(join, nulls, build.get(row)));
      }
    }
    return result;
  }

  /**
   * The residual condition, if any, is that the probe row's last column is less than the other's.
   */
  private static boolean matches(PlanNode.HashJoin join, List<Object> left, List<Object> right) {
    for (JoinKey key : join.keys()) {
      Object value = TestTask.canonical(left.get(key.probeColumn()));
      if (!Objects.equals(value, TestTask.canonical(right.get(key.buildColumn())))
          || (value == null && !key.nullSafe())) {
        return false;
      }
    }
    return join.residual() == null
        || (left.get(left.size() - 1) instanceof Long smaller
            && right.get(right.size() - 1) instanceof Long larger
            && smaller < larger);
  }

  private static List<Object> output(
      PlanNode.HashJoin join, List<Object> left, List<Object> right) {
    return join.outputs().stream()
        .map(column -> column < left.size() ? left.get(column) : right.get(column - left.size()))
        .toList();
  }
}

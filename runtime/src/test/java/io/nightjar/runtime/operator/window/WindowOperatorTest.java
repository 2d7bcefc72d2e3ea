package io.nightjar.runtime.operator.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.SpillingContext;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.operator.aggregate.BoundAggregate;
import io.nightjar.runtime.operator.sort.NaiveOrder;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Batches;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.RandomRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowOperatorTest {
  private static final Expr.Column PARTITION = new Expr.Column(0, DataType.INT);
  private static final Expr.Column KEY = new Expr.Column(1, DataType.INT);
  private static final Expr.Column NUMBER = new Expr.Column(2, DataType.INT);
  private static final Expr.Column TEXT = new Expr.Column(3, DataType.STRING);
  private static final Expr.Column OTHER_TEXT = new Expr.Column(4, DataType.STRING);
  private static final Expr.Column LOW = new Expr.Column(5, DataType.INT);
  private static final Expr.Column HIGH = new Expr.Column(6, DataType.INT);
  private static final List<DataType> TYPES =
      Exprs.types(List.of(PARTITION, KEY, NUMBER, TEXT, OTHER_TEXT, LOW, HIGH));
  private static final WindowCall.Bound UNBOUNDED = new WindowCall.Unbounded();

  @TempDir Path directory;

  @Test
  void agreesWithTheDefinitionsInMemory() throws IOException {
    assertThat(check(0, 70, 1L << 30)).isZero();
  }

  @Test
  void agreesWithTheDefinitionsWhenPartitionsSpill() throws IOException {
    assertThat(check(1000, 30, 8000)).isPositive();
  }

  @Test
  void slidesWideFramesOverAPartitionLargerThanMemory() throws IOException {
    int size = 200_000;
    int reach = 50_000;
    List<DataType> types = List.of(DataType.BIGINT);
    Batch numbers = Batch.of(size, new LongVector(size, null, LongStream.range(0, size).toArray()));
    List<Batch> batches =
        IntStream.range(0, 100).mapToObj(n -> numbers.slice(n * 2000, 2000)).toList();
    WindowCall sum =
        call(
            aggregate("sum", new Expr.Column(0, DataType.BIGINT)),
            new WindowCall.Frame(true, new WindowCall.Offset(-reach), new WindowCall.Offset(0)));
    PlanNode.Window node =
        new PlanNode.Window(
            new PlanNode.Values(types, List.of()), List.of(), List.of(), List.of(sum));
    SpillingContext context = new SpillingContext(directory, 100_000);
    List<List<Object>> rows =
        Batches.drain(
            new WindowOperator(node, BatchSource.of(batches), context, new MemoryBudget(100_000)));
    assertThat(rows).hasSize(size);
    for (List<Object> row : rows) {
      long last = (Long) row.get(0);
      long first = Math.max(0, last - reach);
      assertThat(row.get(1)).isEqualTo((first + last) * (last - first + 1) / 2);
    }
    assertThat(context.spillCount()).isGreaterThan(1);
  }

  @Test
  void refusesBadArguments() {
    assertThatThrownBy(() -> window("ntile", false, Expr.Literal.ofInt(0)))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("argument 1 of ntile must be a constant integer from 1");
    assertThatThrownBy(() -> window("lag", false, TEXT, NUMBER)).hasMessageContaining("constant");
    assertThatThrownBy(() -> window("lead", false)).hasMessageContaining("1 to 3 arguments, not 0");
    assertThatThrownBy(() -> window("rank", true)).hasMessageContaining("IGNORE NULLS");
  }

  private int check(int firstSeed, int seeds, long bytes) throws IOException {
    SpillingContext context = new SpillingContext(directory, bytes);
    MemoryBudget budget = new MemoryBudget(bytes);
    for (int seed = firstSeed; seed < firstSeed + seeds; seed++) {
      Random random = new Random(seed);
      SortKey key = new SortKey(KEY.index(), random.nextBoolean(), random.nextBoolean());
      List<List<Object>> rows = rows(random, key.descending() ? -1 : 1);
      List<SortKey> order = random.nextInt(6) == 0 ? List.of() : List.of(key);
      List<WindowCall> calls =
          functions(random).map(each -> call(each, frame(random, !order.isEmpty()))).toList();
      List<Integer> partitionKeys = random.nextInt(4) == 0 ? List.of() : List.of(PARTITION.index());
      PlanNode.Window node =
          new PlanNode.Window(new PlanNode.Values(TYPES, List.of()), partitionKeys, order, calls);
      BatchSource input = Batches.split(TYPES, rows, random);
      assertThat(Batches.drain(new WindowOperator(node, input, context, budget)))
          .as("seed %d", seed)
          .isEqualTo(expected(node, rows));
    }
    assertThat(budget.reservedBytes()).isZero();
    assertThat(directory).isEmptyDirectory();
    return context.spillCount();
  }

  private static List<List<Object>> expected(PlanNode.Window node, List<List<Object>> rows) {
    List<SortKey> partitioning =
        node.partitionKeys().stream().map(key -> new SortKey(key, false, true)).toList();
    Map<List<Object>, List<List<Object>>> partitions = new TreeMap<>(NaiveOrder.of(partitioning));
    rows.forEach(row -> partitions.computeIfAbsent(row, unused -> new ArrayList<>()).add(row));
    List<List<Object>> expected = new ArrayList<>();
    for (List<List<Object>> partition : partitions.values()) {
      partition.sort(NaiveOrder.of(node.order()));
      NaiveWindow window = new NaiveWindow(partition, node.order());
      for (int row = 0; row < partition.size(); row++) {
        List<Object> values = new ArrayList<>(partition.get(row));
        for (WindowCall call : node.calls()) {
          values.add(window.evaluate(call, row));
        }
        expected.add(values);
      }
    }
    return expected;
  }

  private static List<List<Object>> rows(Random random, int direction) {
    List<List<Object>> rows = new RandomRows(random).rows(TYPES, random.nextInt(220));
    int partitionCount = 1 + random.nextInt(random.nextBoolean() ? 3 : 80);
    int low = direction * (random.nextInt(12) - 9);
    int high = direction * (random.nextInt(12) - 3);
    for (List<Object> row : rows) {
      Long key = random.nextInt(12) == 0 ? null : (Long) (long) random.nextInt(30);
      long partition = random.nextInt(partitionCount);
      row.set(PARTITION.index(), partition == 1 ? null : partition);
      row.set(KEY.index(), key);
      row.set(LOW.index(), key == null ? null : key + low);
      row.set(HIGH.index(), key == null ? null : key + high);
    }
    return rows;
  }

  private static Stream<BoundAggregate> functions(Random random) {
    Expr offset = Expr.Literal.ofInt(random.nextInt(9) - 3);
    Expr count = Expr.Literal.ofInt(1 + random.nextInt(5));
    return Stream.of(
        window("row_number", false),
        window("rank", false),
        window("dense_rank", false),
        window("percent_rank", false),
        window("cume_dist", false),
        window("ntile", false, count),
        window("lag", random.nextBoolean(), TEXT, offset, OTHER_TEXT),
        window("lead", random.nextBoolean(), NUMBER, offset),
        window("nth_value", random.nextBoolean(), TEXT, count),
        aggregate("count"),
        aggregate("sum", new Expr.Column(NUMBER.index(), DataType.BIGINT)),
        aggregate("min", TEXT),
        aggregate("first", TEXT),
        aggregate("last", NUMBER, Expr.Literal.TRUE),
        aggregate("collect_list", NUMBER));
  }

  private static WindowCall.Frame frame(Random random, boolean ordered) {
    boolean byRows = random.nextBoolean();
    int spread = random.nextBoolean() ? 4 : 120;
    List<WindowCall.Bound> bounds = new ArrayList<>();
    for (Expr.Column edge : List.of(LOW, HIGH)) {
      if (random.nextInt(3) == 0) {
        bounds.add(UNBOUNDED);
      } else if (byRows) {
        bounds.add(
            new WindowCall.Offset(
                (long) random.nextInt(spread) - (edge.equals(LOW) ? 3 : 1) * spread / 4));
      } else {
        boolean byValue = ordered && random.nextBoolean();
        bounds.add(byValue ? new WindowCall.Boundary(edge.index()) : new WindowCall.Offset(0));
      }
    }
    return new WindowCall.Frame(byRows, bounds.get(0), bounds.get(1));
  }

  private static BoundAggregate window(String name, boolean ignoreNulls, Expr... arguments) {
    return WindowFunctions.resolve(name, List.of(arguments), ignoreNulls, Session.DEFAULT);
  }

  private static BoundAggregate aggregate(String name, Expr... arguments) {
    return Aggregates.resolve(name, List.of(arguments), Session.DEFAULT);
  }

  private static WindowCall call(BoundAggregate bound, WindowCall.Frame frame) {
    List<Integer> columns =
        bound.arguments().stream().map(each -> ((Expr.Column) each).index()).toList();
    return new WindowCall(bound.function(), columns, frame);
  }
}

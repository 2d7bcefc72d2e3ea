package io.nightjar.runtime.operator.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.memory.MemoryBudget;
import io.nightjar.runtime.operator.SpillingContext;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Batches;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.RandomRows;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SortTest {
  private static final long AMPLE_BYTES = 1L << 30;

  @TempDir Path directory;

  /** Random keys followed by the row's number, which shows whether ties kept their order. */
  private static final class Input {
    final Random random;
    final List<DataType> types;
    final List<SortKey> order;
    final List<List<Object>> rows;

    Input(int seed) {
      random = new Random(seed);
      RandomRows data = new RandomRows(random);
      types = data.types(random.nextInt(4));
      order = NaiveOrder.randomKeys(types.size(), random);
      rows = data.rows(types, random.nextInt(seed % 4 == 0 ? 5000 : 300));
      types.add(DataType.BIGINT);
      IntStream.range(0, rows.size()).forEach(row -> rows.get(row).add((long) row));
    }

    PlanNode node() {
      return new PlanNode.Values(types, List.of());
    }

    BatchSource source() {
      return Batches.split(types, rows, random);
    }

    List<List<Object>> sorted() {
      return rows.stream().sorted(NaiveOrder.of(order)).toList();
    }
  }

  @Test
  void sortsStablyInMemory() throws IOException {
    assertThat(checkSorts(300, AMPLE_BYTES)).isZero();
  }

  @Test
  void sortsStablyThroughSpills() throws IOException {
    assertThat(checkSorts(40, 60_000)).isPositive();
    assertThat(checkSorts(25, 100)).isGreaterThan(200);
  }

  @Test
  void keepsTheFirstRows() throws IOException {
    for (int seed = 0; seed < 200; seed++) {
      Input input = new Input(seed);
      long count = new long[] {0, 1, 7, 150, 1500, Long.MAX_VALUE}[input.random.nextInt(6)];
      long bytes = seed % 3 == 0 ? 100_000 : AMPLE_BYTES;
      PlanNode.TopN node = new PlanNode.TopN(input.node(), input.order, count);
      TaskContext context = new SpillingContext(directory, bytes);
      assertThat(
              Batches.drain(
                  new TopNOperator(node, input.source(), context, new MemoryBudget(bytes))))
          .as("seed %d", seed)
          .isEqualTo(input.sorted().stream().limit(count).toList());
    }
    assertThat(directory).isEmptyDirectory();
  }

  @Test
  void rangesFollowOneAnotherAndKeepTiesTogether() {
    for (int seed = 0; seed < 200; seed++) {
      Input input = new Input(seed);
      Batch sample = Batch.ofRows(input.types, input.rows.stream().limit(seed).toList());
      List<List<Object>> sorted = input.sorted();
      int[] partitions =
          new RangePartitioner(input.order, sample, 5)
              .partitions(Batch.ofRows(input.types, sorted));
      assertThat(partitions).as("seed %d", seed).isSorted();
      Comparator<List<Object>> order = NaiveOrder.of(input.order);
      for (int row = 1; row < partitions.length; row++) {
        if (partitions[row] != partitions[row - 1]) {
          assertThat(order.compare(sorted.get(row - 1), sorted.get(row))).isNegative();
        }
      }
    }
  }

  @Test
  void rangesCutTheSampleEvenly() {
    Batch keys = Batch.of(8, new LongVector(8, null, new long[] {3, 8, 1, 6, 2, 7, 5, 4}));
    assertThat(new RangePartitioner(List.of(new SortKey(0, true, false)), keys, 4).partitions(keys))
        .containsExactly(2, 0, 3, 1, 3, 0, 1, 2);
  }

  @Test
  void sortsStringsWithAVeryLongCommonPrefix() {
    String prefix = "x".repeat(1_000_000);
    List<Bytes> values = Stream.of("b", "", "a").map(end -> Bytes.of(prefix + end)).toList();
    Batch batch = Batch.of(3, Vector.of(DataType.STRING, values));
    assertThat(RowSorter.sort(batch, List.of(new SortKey(0, false, true))))
        .containsExactly(1, 2, 0);
  }

  private int checkSorts(int seeds, long bytes) throws IOException {
    SpillingContext context = new SpillingContext(directory, bytes);
    MemoryBudget budget = new MemoryBudget(bytes);
    for (int seed = 0; seed < seeds; seed++) {
      Input input = new Input(seed);
      PlanNode.Sort node = new PlanNode.Sort(input.node(), input.order);
      assertThat(Batches.drain(new SortOperator(node, input.source(), context, budget)))
          .as("seed %d", seed)
          .isEqualTo(input.sorted());
    }
    assertThat(budget.reservedBytes()).isZero();
    assertThat(directory).isEmptyDirectory();
    return context.spillCount();
  }
}

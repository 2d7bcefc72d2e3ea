package io.nightjar.stages.sink;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.statistics.ColumnSummary;
import io.nightjar.runtime.statistics.SummaryCollector;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.stages.manifest.PartitionSummary;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class PartitionSummariesTest {
  private static PartitionSummary of(String partition, long value) throws IOException {
    SummaryCollector collector = new SummaryCollector(List.of(DataType.BIGINT));
    collector.add(Batch.of(10, Vector.repeat(DataType.BIGINT, value, 10)));
    return PartitionSummary.of(partition, List.of("file-" + value), collector.finish());
  }

  @Test
  void manyTasksGiveOneSummaryForEachPartition() throws IOException {
    PartitionSummaries summaries = new PartitionSummaries();
    for (long task = 0; task < 100; task++) {
      summaries.add(of(task < 99 ? "day=1" : "day=2", task));
    }
    List<PartitionSummary> merged = summaries.finish();
    assertThat(merged).extracting(PartitionSummary::partition).containsExactly("day=1", "day=2");
    assertThat(merged.get(0).paths()).hasSize(99).doesNotHaveDuplicates();
    ColumnSummary column = merged.get(0).summary().columns().get(0);
    assertThat(column.rows()).isEqualTo(990);
    assertThat(column.distinct()).isEqualTo(99);
    assertThat(column.max()).isEqualTo(98L);
  }

  @Test
  void partitionsThatFindNoRoomAreLeftOutWhole() throws IOException {
    PartitionSummaries summaries = new PartitionSummaries();
    Bytes thirdOfTheRoom = Bytes.of(new byte[21 << 20]);
    for (String partition : List.of("a", "b", "c", "d")) {
      summaries.add(new PartitionSummary(partition, List.of(), thirdOfTheRoom));
    }
    summaries.add(of("d", 1));
    assertThat(summaries.finish())
        .extracting(PartitionSummary::partition)
        .containsExactly("a", "b", "c");
  }
}

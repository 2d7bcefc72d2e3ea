package io.nightjar.stages.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.mockito.Mockito.when;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.Plans;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.manifest.LostOutputException;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.profile.MapProfiles;
import io.nightjar.stages.profile.Profile;
import io.nightjar.stages.shuffle.ShuffleBlock;
import io.nightjar.stages.shuffle.ShuffleKey;
import io.nightjar.stages.task.JobFiles;
import io.nightjar.stages.task.JobPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mrunit.mapreduce.MapDriver;
import org.apache.hadoop.mrunit.mapreduce.ReduceDriver;
import org.apache.hadoop.mrunit.types.KeyValueReuseList;
import org.apache.hadoop.mrunit.types.Pair;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Drives the mapper and the reducer with MRUnit, hosted as they are in a YARN container. */
class MapperAndReducerTest {
  private final Configuration configuration = HadoopConfigurations.embedded();
  private final BlockCodec codec = new BlockCodec(Plans.ONE_BIGINT);
  @TempDir Path directory;
  private JobPlan plan;

  private void submit(Stage stage, Map<String, Manifest> inputs) throws IOException {
    StageAttempt attempt =
        new StageAttempt(stage, inputs, HadoopConfigurations.hadoopPath(directory), "test");
    plan = JobPlan.of(attempt, 1, 1 << 20, 64 << 20);
    mailbox().writePlan(plan);
    StageJobs.configure(configuration, plan);
  }

  private Mailbox mailbox() throws IOException {
    return new Mailbox(configuration, plan.directory());
  }

  @AfterEach
  void endJob() {
    TaskHosts.end(configuration);
  }

  @SuppressWarnings("deprecation") // MRUnit has no other way to take a whole configuration.
  private List<Pair<ShuffleKey, ShuffleBlock>> map(int split, int attempt) throws IOException {
    MapDriver<IntWritable, NullWritable, ShuffleKey, ShuffleBlock> driver =
        MapDriver.newMapDriver(new StageMapper()).withConfiguration(configuration);
    when(driver.getContext().getTaskAttemptID()).thenReturn(attemptId("m", attempt));
    return driver.withInput(new IntWritable(split), NullWritable.get()).run().stream()
        .filter(sent -> sent.getFirst().tag() != MapProfiles.TAG)
        .toList();
  }

  private static TaskAttemptID attemptId(String type, int attempt) {
    return TaskAttemptID.forName("attempt_1_0001_" + type + "_000000_" + attempt);
  }

  private ShuffleBlock block(long... values) {
    return new ShuffleBlock(new BlockCodec(Plans.ONE_BIGINT), Plans.longs(values));
  }

  /** Runs the one reducer of a plan over a block list for each tag, and commits it. */
  @SuppressWarnings("deprecation")
  private long[] reduce(PlanNode reducePlan, SortedMap<Integer, List<ShuffleBlock>> tags)
      throws IOException {
    Stage.MapWork map = new Stage.MapWork(Plans.range(0, 1, 0), 0, Plans.NO_ROUTING);
    submit(
        Stage.of(
            Session.DEFAULT, List.of(map), new Stage.ReduceWork(reducePlan, 1), Plans.EXCHANGE),
        Map.of());
    ReduceDriver<ShuffleKey, ShuffleBlock, NullWritable, NullWritable> driver =
        ReduceDriver.newReduceDriver(new StageReducer()).withConfiguration(configuration);

    for (int tag : tags.keySet()) {
      KeyValueReuseList<ShuffleKey, ShuffleBlock> group =
          new KeyValueReuseList<>(new ShuffleKey(0, tag, 0, 0), new ShuffleBlock(), configuration);
      for (ShuffleBlock block : tags.get(tag)) {
        group.add(new Pair<>(new ShuffleKey(0, tag, 0, group.size()), block));
      }
      driver.addInput(group);
    }
    when(driver.getContext().getTaskAttemptID()).thenReturn(attemptId("r", 0));
    assertThat(driver.run()).isEmpty();
    return commit(attemptId("r", 0));
  }

  private long[] commit(TaskAttemptID winner) throws IOException {
    JobFiles files = new JobFiles(configuration, plan.directory());
    files.commitTask(winner.toString(), 0);
    return Plans.values(configuration, files.commitJob(plan, "job_1_0001"));
  }

  @Test
  void theMapperSendsFullBlocksAndEqualKeysMeet() throws IOException {
    PlanNode numbers = Plans.range(0, 1, 30_000);
    Routing byValue = new Routing.Hash(List.of(0));
    submit(
        Stage.of(
            Session.DEFAULT,
            List.of(new Stage.MapWork(numbers, 0, byValue), new Stage.MapWork(numbers, 1, byValue)),
            new Stage.ReduceWork(Plans.shuffled(0, Plans.ONE_BIGINT), 3),
            Plans.EXCHANGE),
        Map.of());
    List<Map<Object, Integer>> partitionsByTag = List.of(new HashMap<>(), new HashMap<>());
    for (int split = 0; split < 2; split++) {
      List<Pair<ShuffleKey, ShuffleBlock>> records = map(split, 0);
      // About 10,000 rows for each of three reducers, 4,096 to a block.
      assertThat(records).hasSize(9);
      for (Pair<ShuffleKey, ShuffleBlock> record : records) {
        ShuffleKey key = record.getFirst();
        assertThat(key.tag()).isEqualTo(split);
        Batch rows = record.getSecond().decode(codec);
        for (int row = 0; row < rows.size(); row++) {
          partitionsByTag.get(split).put(rows.row(row).get(0), key.partition());
        }
      }
    }
    assertThat(partitionsByTag.get(0)).hasSize(30_000).isEqualTo(partitionsByTag.get(1));
  }

  @Test
  void onlyTheCommittedAttemptCounts() throws IOException {
    submit(Plans.mapOnly(Plans.range(5, 1, 3), Plans.EXCHANGE), Map.of());
    assertThat(map(0, 0)).isEmpty();
    assertThat(map(0, 1)).isEmpty();
    assertThat(commit(attemptId("m", 1))).containsExactly(5, 6, 7);
  }

  @Test
  void aFailureThatWouldRecurIsReportedAndNotTriedAgain() throws IOException {
    Stage first = Plans.mapOnly(Plans.range(0, 1, 1), Plans.EXCHANGE);
    OutputFile missing =
        new OutputFile(
            directory + "/missing", "", 1, 99, 0, List.of(new OutputFile.Segment(9, 90, 1, 0)));
    submit(
        Plans.mapOnly(Plans.scan(first), Plans.EXCHANGE),
        Map.of(
            first.id(),
            new Manifest(
                first.id(), "", List.of(missing), new StageSize(1, 8), List.of(), Profile.EMPTY)));
    assertThatThrownBy(() -> map(0, 0)).isInstanceOf(LostOutputException.class);

    StageFailure failure = mailbox().readFinalFailure().orElseThrow();
    assertThat(failure.kind()).isEqualTo(StageFailure.Kind.LOST_INPUT);
    assertThat(failure.lostStageId()).isEqualTo(first.id());
    assertThatThrownBy(() -> map(0, 1))
        .isExactlyInstanceOf(IOException.class)
        .hasMessage(failure.getMessage());
  }

  @Test
  void theReducerReadsTagsInOrderThoughOneHasNoRows() throws IOException {
    PlanNode union =
        new PlanNode.Union(
            List.of(
                Plans.shuffled(0, Plans.ONE_BIGINT),
                Plans.shuffled(1, Plans.ONE_BIGINT),
                Plans.shuffled(2, Plans.ONE_BIGINT),
                Plans.shuffled(3, Plans.ONE_BIGINT)));
    assertThat(
            reduce(
                union,
                new TreeMap<>(Map.of(0, List.of(block(1, 2), block(3)), 2, List.of(block(4))))))
        .containsExactly(1, 2, 3, 4);
  }

  @Test
  void theReducerSkipsWhatItsPlanLeavesOfATag() throws IOException {
    PlanNode union =
        new PlanNode.Union(
            List.of(
                new PlanNode.Limit(Plans.shuffled(0, Plans.ONE_BIGINT), 0, 1),
                Plans.shuffled(2, Plans.ONE_BIGINT)));
    assertThat(
            reduce(
                union,
                new TreeMap<>(
                    Map.of(
                        0, List.of(block(1, 2), block(3)),
                        1, List.of(block(4)),
                        2, List.of(block(5))))))
        .containsExactly(1, 5);
  }
}

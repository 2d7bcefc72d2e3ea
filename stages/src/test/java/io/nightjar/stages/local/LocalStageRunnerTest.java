package io.nightjar.stages.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.SortKey;
import io.nightjar.stages.Plans;
import io.nightjar.stages.exchange.ManifestReader;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.manifest.Manifest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LocalStageRunnerTest extends LocalJobs {
  private static final Routing BY_VALUE = new Routing.Hash(List.of(0));

  @Test
  void aMapOnlyJobKeepsTheOrderOfItsInput() throws Exception {
    Stage first = Plans.mapOnly(Plans.range(10, -3, 600_000), Plans.EXCHANGE);
    assertThat(run(first).files()).hasSizeGreaterThan(1);
    Manifest copy = run(Plans.mapOnly(Plans.scan(first), Plans.EXCHANGE));
    assertThat(Plans.values(configuration, copy))
        .isEqualTo(LongStream.range(0, 600_000).map(i -> 10 - 3 * i).toArray());
    assertThat(copy.size().rows()).isEqualTo(600_000);
    assertThat(copy.size().bytes()).isEqualTo(4_800_000);
    assertThat(directory.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aShuffleGivesTheSameOutputEveryTime() throws Exception {
    Stage stage = Plans.reshuffle(Plans.range(0, 1, 500_000), BY_VALUE, 5);
    Manifest manifest = run(stage);
    assertThat(Arrays.stream(Plans.values(configuration, manifest)).sorted().toArray())
        .isEqualTo(LongStream.range(0, 500_000).toArray());
    assertThat(manifest.files()).hasSize(5).allMatch(file -> file.rows() > 90_000);
    assertThat(run(stage).contentId()).isEqualTo(manifest.contentId());
  }

  @Test
  void aShuffleThatFindsNoMemoryGoesThroughAFile() throws Exception {
    Stage stage = Plans.reshuffle(Plans.range(0, 1, 300_000), BY_VALUE, 3);
    String inMemory = run(stage).contentId();
    long taken = 0;
    for (long bytes = 1L << 50; bytes > 0; bytes /= 2) {
      taken += MachineShares.tryReserveShuffle(bytes) ? bytes : 0;
    }
    try {
      assertThat(run(stage).contentId()).isEqualTo(inMemory);
    } finally {
      MachineShares.releaseShuffle(taken);
    }
  }

  @Test
  void rangesFollowOneAnotherAndAreEven() throws Exception {
    Stage sampled = Plans.mapOnly(Plans.range(0, 1, 400_000), new Sink.Exchange(List.of(0)));
    run(sampled);
    List<SortKey> descending = List.of(new SortKey(0, true, false));
    Manifest sorted =
        run(
            Stage.of(
                Session.DEFAULT,
                List.of(
                    new Stage.MapWork(
                        Plans.scan(sampled), 0, new Routing.Range(descending, sampled.id()))),
                new Stage.ReduceWork(
                    new PlanNode.Sort(Plans.shuffled(0, Plans.ONE_BIGINT), descending), 4),
                Plans.EXCHANGE));
    assertThat(Plans.values(configuration, sorted))
        .isEqualTo(LongStream.range(0, 400_000).map(i -> 399_999 - i).toArray());
    assertThat(sorted.files()).hasSize(4).allMatch(file -> file.rows() > 90_000);
  }

  @Test
  void reducersThatAreSentNothingStillRun() throws Exception {
    PlanNode one = new PlanNode.Values(Plans.ONE_BIGINT, List.of(List.of(1L)));
    Manifest manifest =
        run(
            Stage.of(
                Session.DEFAULT,
                List.of(new Stage.MapWork(Plans.range(0, 1, 0), 0, BY_VALUE)),
                new Stage.ReduceWork(
                    new PlanNode.Union(List.of(Plans.shuffled(0, Plans.ONE_BIGINT), one)), 3),
                Plans.EXCHANGE));
    assertThat(Plans.values(configuration, manifest)).containsExactly(1, 1, 1);
  }

  @Test
  void rowsWithoutColumnsAreCounted() throws Exception {
    PlanNode empty = new PlanNode.Project(Plans.range(0, 1, 5000), List.of());
    Manifest manifest = run(Plans.reshuffle(empty, Plans.NO_ROUTING, 2));
    assertThat(Plans.rows(ManifestReader.open(configuration, manifest, List.of()))).hasSize(5000);
  }

  @Test
  void manyJobsRunAtOnce() throws Exception {
    List<StageJob> jobs = new ArrayList<>();
    for (int count = 0; count < 20; count++) {
      jobs.add(runner.start(attempt(Plans.reshuffle(Plans.range(0, 1, count), BY_VALUE, 2))));
    }
    for (int count = 0; count < 20; count++) {
      assertThat(jobs.get(count).await().size().rows()).isEqualTo(count);
      assertThat(jobs.get(count).progress()).isEqualTo(1);
    }
  }

  @Test
  void aKilledJobStopsAndFreesItsSlots() throws Exception {
    PlanNode endless = new PlanNode.Limit(Plans.range(0, 1, 2_000_000_000L), Long.MAX_VALUE / 2, 1);
    StageAttempt attempt = attempt(Plans.reshuffle(endless, BY_VALUE, 2));
    StageJob job = runner.start(attempt);
    while (job.progress() == 0) {
      Thread.sleep(5);
    }
    job.kill();
    assertThatThrownBy(job::await)
        .isInstanceOfSatisfying(
            StageFailure.class,
            failure -> assertThat(failure.kind()).isEqualTo(StageFailure.Kind.KILLED));
    assertThat(runner.attach(attempt.directory())).isEmpty();
    assertThat(run(Plans.mapOnly(Plans.range(0, 1, 1), Plans.EXCHANGE)).size().rows()).isEqualTo(1);
  }

  @Test
  void aFinishedJobIsFoundByItsDirectory() throws Exception {
    StageAttempt attempt = attempt(Plans.mapOnly(Plans.range(0, 1, 3), Plans.EXCHANGE));
    StageJob job = runner.start(attempt);
    Manifest manifest = job.await();
    StageJob found = runner.attach(attempt.directory()).orElseThrow();
    assertThat(found.await()).isEqualTo(manifest);
    assertThat(found.id()).isEqualTo(job.id());
  }

  @Test
  void aCorruptInputNamesTheStageThatMadeIt() throws Exception {
    Stage first = Plans.mapOnly(Plans.range(0, 1, 1000), Plans.EXCHANGE);
    Path file = local(run(first).files().get(0));
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length - 20] ^= 1;
    Files.write(file, bytes);
    StageFailure failure = failureOf(Plans.reshuffle(Plans.scan(first), BY_VALUE, 2));
    assertThat(failure.kind()).isEqualTo(StageFailure.Kind.LOST_INPUT);
    assertThat(failure.lostStageId()).isEqualTo(first.id());
    assertThat(directory.resolve("tmp")).isEmptyDirectory();
  }

  @Test
  void aDirectoryThatCannotBeWrittenIsAFaultOfTheSurroundings() throws Exception {
    StageAttempt attempt = attempt(Plans.mapOnly(Plans.range(0, 1, 3), Plans.EXCHANGE));
    Files.createFile(Path.of(attempt.directory().toUri().getPath()));
    assertThatThrownBy(() -> runner.start(attempt).await())
        .isInstanceOfSatisfying(
            StageFailure.class,
            failure -> assertThat(failure.kind()).isEqualTo(StageFailure.Kind.SURROUNDINGS))
        .hasMessageContaining(directory.toString());
  }

  @Test
  void aTemporaryDirectoryThatHadoopWouldSplitIsRefused() {
    assertThatThrownBy(() -> new LocalStageRunner(configuration, directory.resolve("a,b")))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("a,b");
  }

  @Test
  void aWrongNumberOfSlotsIsRefused() {
    configuration.set("nightjar.local.slots", "many");
    assertThatThrownBy(() -> new LocalStageRunner(configuration, directory))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("nightjar.local.slots is 'many'");
  }
}

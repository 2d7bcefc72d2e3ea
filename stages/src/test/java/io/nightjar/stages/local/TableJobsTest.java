package io.nightjar.stages.local;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.stages.Plans;
import io.nightjar.stages.exchange.ManifestReader;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.sink.TableSink;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Test;

class TableJobsTest extends LocalJobs {
  private static final List<Field> ID = List.of(new Field("id", DataType.BIGINT));
  private static final List<Field> KIND = List.of(new Field("kind", DataType.STRING));
  private static final List<DataType> ID_AND_KIND = List.of(DataType.BIGINT, DataType.STRING);
  private static final FormatSpec CSV = FormatSpec.of("csv");

  private static Stage scan(StageSource.FileGroup... groups) {
    StageSource source =
        new StageSource.FileScan(
            "t", CSV, ID, List.of(0), null, List.of(DataType.STRING), List.of(groups), true);
    return Plans.mapOnly(new PlanNode.Read(source), Plans.EXCHANGE);
  }

  private StageSource.FileGroup file(String kind, String content) throws IOException {
    return new StageSource.FileGroup(
        List.of(Bytes.of(kind)), List.of(pin(Files.writeString(directory.resolve(kind), content))));
  }

  @Test
  void filesAreReadInOrderWithTheirPartitionValues() throws Exception {
    Manifest manifest = run(scan(file("a", "1\n2\n"), file("b", ""), file("c", "3\n")));
    assertThat(Plans.rows(ManifestReader.open(configuration, manifest, ID_AND_KIND)))
        .containsExactly(
            List.of(1L, Bytes.of("a")), List.of(2L, Bytes.of("a")), List.of(3L, Bytes.of("c")));
  }

  @Test
  void aJoinDoesNotReadPartitionsThatCannotMatch() throws Exception {
    PlanNode table = scan(file("a", "1\n"), file("b", "not a number\n")).maps().get(0).plan();
    PlanNode wanted =
        new PlanNode.Values(List.of(DataType.STRING), List.of(List.of(Bytes.of("a"))));
    PlanNode join =
        new PlanNode.HashJoin(
            PlanNode.JoinKind.INNER,
            table,
            wanted,
            List.of(new PlanNode.JoinKey(1, 0, false)),
            null,
            List.of(0),
            true);
    assertThat(Plans.values(configuration, run(Plans.mapOnly(join, Plans.EXCHANGE))))
        .containsExactly(1);
  }

  @Test
  void wrongDataIsTheUsersFailure() throws Exception {
    StageFailure failure = failureOf(scan(file("a", "1\nseven\n")));
    assertThat(failure.kind()).isEqualTo(StageFailure.Kind.USER);
    assertThat(failure).hasMessageContaining("seven");
  }

  @Test
  void aFailedJobGivesBackTheSpaceThatItTook() throws Exception {
    StageAttempt attempt = attempt(scan(file("a", "1\nseven\n")));
    Path written = Path.of(attempt.directory().toUri().getPath());
    Files.writeString(Files.createDirectories(written).resolve("partial"), "1\n");
    assertThatThrownBy(() -> runner.start(attempt).await()).isInstanceOf(StageFailure.class);
    assertThat(written).doesNotExist();
  }

  @Test
  void aPinnedFileThatChangesIsNoticed() throws Exception {
    Stage stage = scan(file("a", "1\n2\n"));
    Files.writeString(directory.resolve("a"), "3\n4\n5\n");
    assertThat(failureOf(stage).kind()).isEqualTo(StageFailure.Kind.CHANGED_INPUT);
    Files.delete(directory.resolve("a"));
    assertThat(failureOf(stage).kind()).isEqualTo(StageFailure.Kind.CHANGED_INPUT);
  }

  @Test
  void noRowsMakeOneFileWithTheHeaderUnlessPartitioned() throws Exception {
    FormatSpec withHeader = new FormatSpec("csv", Map.of("header", "true"));
    Manifest plain =
        run(Plans.mapOnly(Plans.range(0, 1, 0), new Sink.TableFiles(withHeader, ID, List.of())));
    assertThat(plain.files()).hasSize(1);
    assertThat(local(plain.files().get(0))).hasContent("id\n");

    PlanNode none = new PlanNode.Values(ID_AND_KIND, List.of());
    assertThat(run(Plans.mapOnly(none, new Sink.TableFiles(withHeader, ID, KIND))).files())
        .isEmpty();
  }

  @Test
  void eachPartitionGetsItsRowsUnderANewName() throws Exception {
    PlanNode rows =
        new PlanNode.Values(
            ID_AND_KIND,
            List.of(
                List.of(1L, Bytes.of("a/b")),
                Arrays.asList(2L, null),
                List.of(3L, Bytes.of("a/b"))));
    Stage stage = Plans.mapOnly(rows, new Sink.TableFiles(CSV, ID, KIND));
    Map<String, String> contents = new HashMap<>();
    Set<Path> names = new HashSet<>();
    for (Manifest manifest : List.of(run(stage), run(stage))) {
      for (OutputFile file : manifest.files()) {
        contents.put(file.partition(), Files.readString(local(file)));
        names.add(local(file).getFileName());
        CRC32C checksum = new CRC32C();
        checksum.update(Files.readAllBytes(local(file)));
        assertThat(file.checksum()).isEqualTo((int) checksum.getValue());
        assertThat(file.bytes()).isEqualTo(Files.size(local(file)));
      }
    }
    assertThat(contents)
        .isEqualTo(Map.of("kind=a%2Fb", "1\n3\n", "kind=__HIVE_DEFAULT_PARTITION__", "2\n"));
    assertThat(names).hasSize(4);
  }

  @Test
  void partitionsInNoOrderFitLittleMemory() throws Exception {
    Map<String, StringBuilder> expected = new HashMap<>();
    Random random = new Random(5);
    List<OutputFile> files;
    try (TableSink sink =
        new TableSink(
            FileSystem.getLocal(configuration),
            HadoopConfigurations.hadoopPath(directory),
            new Sink.TableFiles(CSV, ID, KIND),
            Session.DEFAULT,
            0,
            256 << 10)) {
      for (long id = 0; id < 30_000; ) {
        BatchBuilder batch = new BatchBuilder(ID_AND_KIND, 300);
        for (; batch.size() < 300; id++) {
          String kind = "k" + random.nextInt(10);
          batch.appendRow(List.of(id, Bytes.of(kind)));
          expected.computeIfAbsent("kind=" + kind, key -> new StringBuilder()).append(id + "\n");
        }
        sink.write(batch.build());
      }
      files = sink.finish();
    }
    assertThat(files).hasSizeBetween(11, 50);
    for (String partition : expected.keySet()) {
      StringBuilder written = new StringBuilder();
      for (OutputFile file : files) {
        written.append(file.partition().equals(partition) ? Files.readString(local(file)) : "");
      }
      assertThat(written.toString()).isEqualTo(expected.get(partition).toString());
    }
  }
}

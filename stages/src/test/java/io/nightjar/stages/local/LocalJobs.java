package io.nightjar.stages.local;

import io.nightjar.runtime.format.DataFile;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageRunner;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs real jobs in a temporary directory, and remembers their manifests. */
@Timeout(120)
abstract class LocalJobs {
  final Configuration configuration = HadoopConfigurations.embedded();
  private final Map<String, Manifest> manifests = new HashMap<>();
  private int attempts;
  @TempDir Path directory;
  StageRunner runner;

  @BeforeEach
  void startRunner() {
    configuration.setInt("nightjar.local.slots", 2);
    runner = new LocalStageRunner(configuration, directory.resolve("tmp"));
  }

  @AfterEach
  void closeRunner() throws IOException {
    runner.close();
  }

  StageAttempt attempt(Stage stage) {
    Path attemptDirectory = directory.resolve("attempt ${user.name}%20ü-" + attempts++);
    return new StageAttempt(
        stage, manifests, HadoopConfigurations.hadoopPath(attemptDirectory), "test");
  }

  Manifest run(Stage stage) throws Exception {
    Manifest manifest = runner.start(attempt(stage)).await();
    manifests.put(stage.id(), manifest);
    return manifest;
  }

  StageFailure failureOf(Stage stage) {
    return org.junit.jupiter.api.Assertions.assertThrows(StageFailure.class, () -> run(stage));
  }

  static Path local(OutputFile file) {
    return Path.of(new org.apache.hadoop.fs.Path(file.path()).toUri().getPath());
  }

  static DataFile pin(Path file) throws IOException {
    return new DataFile(
        "file:" + file, Files.size(file), Files.getLastModifiedTime(file).toMillis());
  }
}

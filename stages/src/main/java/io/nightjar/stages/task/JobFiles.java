package io.nightjar.stages.task;

import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.manifest.Envelope;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.Manifests;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.manifest.PartitionSummary;
import io.nightjar.stages.profile.Profile;
import io.nightjar.stages.sink.Distributions;
import io.nightjar.stages.sink.PartitionSummaries;
import io.nightjar.stages.sink.Sampler;
import io.nightjar.stages.sink.TableSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The directory of a stage attempt.
 *
 * <p>Each task attempt writes under a directory of its own, last of all a manifest of its files.
 * Committing the task renames that to {@code task-N}, and committing the job joins those into the
 * stage's manifest. Nothing is ever listed, so what losers leave behind is never seen.
 */
public final class JobFiles {
  private final FileSystem fileSystem;
  private final Path directory;

  public JobFiles(Configuration configuration, Path directory) throws IOException {
    fileSystem = directory.getFileSystem(configuration);
    this.directory = directory;
  }

  public FileSystem fileSystem() {
    return fileSystem;
  }

  public Path taskDirectory(String taskAttemptId) {
    return new Path(directory, taskAttemptId);
  }

  void writeTaskManifest(String taskAttemptId, Manifest manifest) throws IOException {
    Manifests.writeFile(fileSystem, Manifests.file(taskDirectory(taskAttemptId)), manifest);
  }

  /** Makes an attempt the winner of its task. */
  public void commitTask(String taskAttemptId, int taskIndex) throws IOException {
    Envelope.promote(fileSystem, Manifests.file(taskDirectory(taskAttemptId)), winner(taskIndex));
  }

  /** Stores the stage's manifest, and returns it. It may be repeated. */
  public Manifest commitJob(JobPlan plan, String jobId) throws IOException {
    List<Manifest> tasks = new ArrayList<>();
    List<OutputFile> files = new ArrayList<>();
    PartitionSummaries summaries = new PartitionSummaries();

    for (int index = 0; index < plan.sinkTasks(); index++) {
      Manifest task = Manifests.readFile(fileSystem, winner(index));
      tasks.add(task.withoutSummaries());
      for (PartitionSummary summary : task.summaries()) {
        summaries.add(summary);
      }
      files.addAll(task.files());
    }
    StageSize size = Distributions.total(tasks.stream().map(Manifest::size).toList());
    Stage stage = plan.stage();
    if (files.isEmpty()
        && stage.sink() instanceof Sink.TableFiles table
        && table.partitionColumns().isEmpty()) {
      try (TableSink sink = new TableSink(fileSystem, directory, table, stage.session(), 0, 0)) {
        files.add(sink.writeEmptyFile());
      }
    }
    Manifest manifest =
        new Manifest(
            stage.id(),
            jobId,
            List.copyOf(files),
            size,
            Sampler.merge(stage, tasks, size.rows()),
            Profile.sum(tasks.stream().map(Manifest::profile).toList()),
            summaries.finish());
    Path written = new Path(directory, "manifest.new");
    Manifests.writeFile(fileSystem, written, manifest);
    Envelope.promote(fileSystem, written, Manifests.file(directory));
    return manifest;
  }

  /** Removes all that a job has written. */
  public void discard() throws IOException {
    fileSystem.delete(directory, true);
  }

  private Path winner(int taskIndex) {
    return new Path(directory, "task-" + taskIndex);
  }
}

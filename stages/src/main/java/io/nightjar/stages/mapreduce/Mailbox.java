package io.nightjar.stages.mapreduce;

import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.manifest.Envelope;
import io.nightjar.stages.task.JobPlan;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;

/**
 * The files in an attempt's directory through which containers get the plan and report failures.
 * Hadoop's own diagnostics are untyped text, and are gone once the application master is.
 */
public final class Mailbox {
  private static final Envelope PLAN = new Envelope("NJPL", 1);
  private static final Envelope FAILURE = new Envelope("NJFL", 1);
  private static final String PLAN_CLASSES =
      "io.nightjar.**;java.lang.*;java.math.*;java.net.URI;java.time.*;java.util.*;"
          + "org.apache.hadoop.fs.Path;!*";

  private final FileSystem fileSystem;
  private final Path directory;

  public Mailbox(Configuration configuration, Path directory) throws IOException {
    fileSystem = directory.getFileSystem(configuration);
    this.directory = directory;
  }

  public void writePlan(JobPlan plan) throws IOException {
    PLAN.write(
        fileSystem,
        new Path(directory, "plan"),
        output -> {
          ObjectOutputStream objects = new ObjectOutputStream(output);
          objects.writeObject(plan);
          objects.flush();
        });
  }

  JobPlan readPlan() throws IOException {
    try (ObjectInputStream objects =
        new ObjectInputStream(PLAN.read(fileSystem, new Path(directory, "plan")))) {
      objects.setObjectInputFilter(ObjectInputFilter.Config.createFilter(PLAN_CLASSES));
      return (JobPlan) objects.readObject();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("the plan needs a class that tasks do not have", e);
    }
  }

  void writeFailure(String writerId, StageFailure failure) throws IOException {
    Path written = new Path(directory, "failure-" + writerId);
    FAILURE.write(
        fileSystem,
        written,
        output -> {
          output.writeUTF(failure.kind().name());
          Text.writeString(output, String.valueOf(failure.getMessage()));
          output.writeUTF(failure.lostStageId());
          Text.writeString(output, failure.trace());
        });
    boolean passing = failure.kind() == StageFailure.Kind.SURROUNDINGS;
    Envelope.promote(fileSystem, written, new Path(directory, passing ? "fault" : "failure"));
  }

  /** A failure that another attempt of its task would meet again. */
  public Optional<StageFailure> readFinalFailure() throws IOException {
    return readFailure("failure");
  }

  /** A failure of some task's surroundings, which Hadoop may since have got past. */
  public Optional<StageFailure> readFault() throws IOException {
    return readFailure("fault");
  }

  private Optional<StageFailure> readFailure(String name) throws IOException {
    Path file = new Path(directory, name);
    if (!fileSystem.exists(file)) {
      return Optional.empty();
    }
    DataInputStream input = FAILURE.read(fileSystem, file);
    return Optional.of(
        new StageFailure(
            StageFailure.Kind.valueOf(input.readUTF()),
            Text.readString(input),
            input.readUTF(),
            Text.readString(input)));
  }
}

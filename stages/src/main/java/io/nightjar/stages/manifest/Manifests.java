package io.nightjar.stages.manifest;

import io.nightjar.runtime.statistics.Encoding;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.profile.Profile;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;

/** Stores manifests. */
public final class Manifests {
  private static final Envelope ENVELOPE = new Envelope("NJMF", 2);

  private Manifests() {}

  /** Where an attempt's manifest appears once its job has succeeded. */
  public static Path file(Path attemptDirectory) {
    return new Path(attemptDirectory, "manifest");
  }

  /**
   * The manifest of an attempt that is known to have succeeded.
   *
   * @throws LostOutputException if it is missing or damaged
   */
  public static Manifest read(Configuration configuration, String stageId, Path attemptDirectory)
      throws IOException {
    Path file = file(attemptDirectory);
    try {
      return readFile(file.getFileSystem(configuration), file);
    } catch (IOException e) {
      throw LostOutputException.classify(stageId, file.toString(), e);
    }
  }

  /** The manifest of an attempt, if it has left a sound one. */
  public static Optional<Manifest> find(Configuration configuration, Path attemptDirectory)
      throws IOException {
    try {
      return Optional.of(read(configuration, "", attemptDirectory));
    } catch (LostOutputException e) {
      return Optional.empty();
    }
  }

  /**
   * Checks that every file is there at its full length.
   *
   * @throws LostOutputException if one is not
   */
  public static void checkFiles(Configuration configuration, Manifest manifest) throws IOException {
    for (OutputFile file : manifest.files()) {
      Path path = new Path(file.path());
      try {
        if (path.getFileSystem(configuration).getFileStatus(path).getLen() != file.bytes()) {
          throw new StreamCorruptedException("has changed in length");
        }
      } catch (IOException e) {
        throw LostOutputException.classify(manifest.stageId(), file.path(), e);
      }
    }
  }

  public static void writeFile(FileSystem fileSystem, Path file, Manifest manifest)
      throws IOException {
    ENVELOPE.write(
        fileSystem,
        file,
        output -> {
          output.writeUTF(manifest.stageId());
          output.writeUTF(manifest.jobId());
          output.writeLong(manifest.size().rows());
          output.writeLong(manifest.size().bytes());
          Encoding.writeList(output, manifest.size().columns(), Encoding::writeDistribution);
          manifest.profile().write(output);
          output.writeInt(manifest.files().size());
          for (OutputFile listed : manifest.files()) {
            writeOutputFile(output, listed);
          }
          Encoding.writeList(output, manifest.sample(), Encoding::writeBytes);
          Encoding.writeList(output, manifest.summaries(), PartitionSummary::write);
        });
  }

  public static Manifest readFile(FileSystem fileSystem, Path file) throws IOException {
    DataInputStream input = ENVELOPE.read(fileSystem, file);
    String stageId = input.readUTF();
    String jobId = input.readUTF();
    StageSize size =
        new StageSize(
            input.readLong(),
            input.readLong(),
            Encoding.readList(input, Encoding::readDistribution));
    Profile profile = Profile.read(input);
    List<OutputFile> files = new ArrayList<>();
    for (int remaining = input.readInt(); remaining > 0; remaining--) {
      files.add(readOutputFile(input));
    }
    List<Bytes> sample = Encoding.readList(input, Encoding::readBytes);
    return new Manifest(
        stageId,
        jobId,
        List.copyOf(files),
        size,
        sample,
        profile,
        Encoding.readList(input, PartitionSummary::read));
  }

  private static void writeOutputFile(DataOutputStream output, OutputFile file) throws IOException {
    Text.writeString(output, file.path());
    Text.writeString(output, file.partition());
    output.writeLong(file.rows());
    output.writeLong(file.bytes());
    output.writeInt(file.checksum());
    output.writeInt(file.segments().size());
    for (OutputFile.Segment segment : file.segments()) {
      output.writeLong(segment.offset());
      output.writeLong(segment.bytes());
      output.writeLong(segment.rows());
      output.writeInt(segment.checksum());
    }
  }

  private static OutputFile readOutputFile(DataInputStream input) throws IOException {
    String path = Text.readString(input);
    String partition = Text.readString(input);
    long rows = input.readLong();
    long bytes = input.readLong();
    int checksum = input.readInt();
    List<OutputFile.Segment> segments = new ArrayList<>();
    for (int remaining = input.readInt(); remaining > 0; remaining--) {
      segments.add(
          new OutputFile.Segment(
              input.readLong(), input.readLong(), input.readLong(), input.readInt()));
    }
    return new OutputFile(path, partition, rows, bytes, checksum, List.copyOf(segments));
  }
}

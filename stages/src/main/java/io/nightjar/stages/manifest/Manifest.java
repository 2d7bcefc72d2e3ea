package io.nightjar.stages.manifest;

import io.nightjar.runtime.block.BlockCodec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.stages.graph.Fingerprint;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.profile.Profile;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What a finished stage, or one of its tasks, produced. Readers follow it and never list a
 * directory.
 *
 * @param jobId Hadoop's id for the job that wrote it
 * @param files in the order of their rows
 * @param sample encoded blocks of the sink's sample columns, drawn evenly from the rows
 * @param summaries of a table's rows; in a stage's manifest, at most one for each partition
 */
public record Manifest(
    String stageId,
    String jobId,
    List<OutputFile> files,
    StageSize size,
    List<Bytes> sample,
    Profile profile,
    List<PartitionSummary> summaries)
    implements Serializable {
  public Manifest(
      String stageId,
      String jobId,
      List<OutputFile> files,
      StageSize size,
      List<Bytes> sample,
      Profile profile) {
    this(stageId, jobId, files, size, sample, profile, List.of());
  }

  public Manifest withoutSummaries() {
    return new Manifest(stageId, jobId, files, size, sample, profile);
  }

  /** What plans are made from, of each of some stages. */
  public static Map<String, StageSize> sizes(Map<String, Manifest> manifests) {
    Map<String, StageSize> sizes = new HashMap<>();
    manifests.forEach((id, manifest) -> sizes.put(id, manifest.size()));
    return sizes;
  }

  /** The sample's rows, given the types of the sink's sample columns. */
  public Batch decodeSample(List<DataType> types) {
    BlockCodec codec = new BlockCodec(types);
    BatchBuilder rows = new BatchBuilder(types, 0);
    for (Bytes block : sample) {
      rows.append(codec.decode(block.data(), block.start(), block.length()));
    }
    return rows.build();
  }

  /** Equal for two attempts that gave the same rows in the same files, wherever those lie. */
  public String contentId() {
    List<Object> content = new ArrayList<>();
    for (OutputFile file : files) {
      content.add(List.of(file.partition(), file.rows(), file.bytes(), file.checksum()));
    }
    return Fingerprint.of(content);
  }
}

package io.nightjar.stages.manifest;

import io.nightjar.runtime.vector.Bytes;
import io.nightjar.stages.graph.Fingerprint;
import io.nightjar.stages.graph.StageSize;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * What a finished stage, or one of its tasks, produced. Readers follow it and never list a
 * directory.
 *
 * @param files in the order of their rows
 * @param sample encoded blocks of the sink's sample columns, drawn evenly from the rows
 */
public record Manifest(String stageId, List<OutputFile> files, StageSize size, List<Bytes> sample)
    implements Serializable {
  /** Equal for two attempts that gave the same rows in the same files, wherever those lie. */
  public String contentId() {
    List<Object> content = new ArrayList<>();
    for (OutputFile file : files) {
      content.add(List.of(file.partition(), file.rows(), file.bytes(), file.checksum()));
    }
    return Fingerprint.of(content);
  }
}

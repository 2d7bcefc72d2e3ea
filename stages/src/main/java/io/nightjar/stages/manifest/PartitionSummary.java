package io.nightjar.stages.manifest;

import io.nightjar.runtime.statistics.Encoding;
import io.nightjar.runtime.statistics.Summary;
import io.nightjar.runtime.vector.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * The summary of some of a partition's rows. It travels encoded, which is several times smaller.
 *
 * @param partition as in {@link OutputFile}
 * @param paths the written files that hold those rows; none where the rows were only read
 */
public record PartitionSummary(String partition, List<String> paths, Bytes encoded)
    implements Serializable {

  public static PartitionSummary of(String partition, List<String> paths, Summary summary)
      throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    summary.write(new DataOutputStream(bytes));
    return new PartitionSummary(partition, paths, Bytes.of(bytes.toByteArray()));
  }

  public Summary summary() throws IOException {
    return Summary.read(
        new DataInputStream(
            new ByteArrayInputStream(encoded.data(), encoded.start(), encoded.length())));
  }

  static void write(DataOutputStream output, PartitionSummary summary) throws IOException {
    Encoding.writeText(output, summary.partition);
    Encoding.writeList(output, summary.paths, Encoding::writeText);
    Encoding.writeBytes(output, summary.encoded);
  }

  static PartitionSummary read(DataInputStream input) throws IOException {
    return new PartitionSummary(
        Encoding.readText(input),
        Encoding.readList(input, Encoding::readText),
        Encoding.readBytes(input));
  }
}

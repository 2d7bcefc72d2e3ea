package io.nightjar.stages.split;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.Formats;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * One file of a source, or the numbers of a range.
 *
 * @param path the file; empty for a range
 * @param length its bytes, or how many numbers it has
 */
public record Extent(String path, long length, boolean splittable) {
  /** The extents of a source that is not the shuffle, in the order of their rows. */
  public static List<Extent> of(StageSource source, Map<String, Manifest> inputs) {
    if (source instanceof StageSource.ExchangeScan scan) {
      return of(requireNonNull(inputs.get(scan.stageId()), scan.stageId()));
    }
    if (source instanceof StageSource.RangeScan range) {
      return List.of(new Extent("", range.count(), true));
    }
    StageSource.FileScan scan = (StageSource.FileScan) source;
    FileFormat format = Formats.of(scan.format());
    List<Extent> extents = new ArrayList<>();
    for (StageSource.FileGroup group : scan.groups()) {
      for (DataFile file : group.files()) {
        extents.add(new Extent(file.path(), file.length(), format.isSplittable(file)));
      }
    }
    return extents;
  }

  public static List<Extent> of(Manifest manifest) {
    List<Extent> extents = new ArrayList<>();
    for (OutputFile file : manifest.files()) {
      extents.add(new Extent(file.path(), file.bytes(), true));
    }
    return extents;
  }

  /** The bytes that one unit of its length stands for. */
  int unitBytes() {
    return path.isEmpty() ? Long.BYTES : 1;
  }

  /** Its size, as a double because a range's may not fit a long. */
  public double bytes() {
    return (double) length * unitBytes();
  }
}

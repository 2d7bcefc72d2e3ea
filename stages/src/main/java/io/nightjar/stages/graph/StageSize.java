package io.nightjar.stages.graph;

import io.nightjar.runtime.statistics.Distribution;
import java.io.Serializable;
import java.util.List;

/**
 * What a finished stage produced: its rows, and roughly the bytes that they take in memory.
 *
 * @param columns one for each column of a large exchange; otherwise none
 */
public record StageSize(long rows, long bytes, List<Distribution> columns) implements Serializable {
  public StageSize(long rows, long bytes) {
    this(rows, bytes, List.of());
  }
}

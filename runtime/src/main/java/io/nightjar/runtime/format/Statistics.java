package io.nightjar.runtime.format;

import java.util.List;

/** What is cheaply known about some files. It shapes estimates and never answers. */
public record Statistics(double rows, List<Column> columns) {
  /**
   * One column. Bounds are in the units of the type's storage; what is unknown is NaN.
   *
   * @param averageBytes the width of a value in memory
   */
  public record Column(
      double nullFraction, double distinct, double min, double max, double averageBytes) {}
}

package io.nightjar.compiler.cost;

import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.statistics.Summary;
import io.nightjar.runtime.type.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * The summary of some files of a directory, and what it takes to tell whether it still holds.
 *
 * @param columns the name and type of each column, when it was gathered
 */
public record StoredSummary(List<Stamp> files, List<String> columns, Summary summary) {

  /**
   * Tells a file from any that takes its place.
   *
   * @param modifiedMillis 0 for a file whose name is never used again, as Nightjar's own are not
   */
  public record Stamp(String name, long length, long modifiedMillis) {
    public static Stamp of(DataFile file) {
      return new Stamp(new Path(file.path()).getName(), file.length(), file.modifiedMillis());
    }
  }

  /** The summaries that still hold, and the files that none of them covers. */
  public record Coverage(List<StoredSummary> fresh, List<DataFile> uncovered) {}

  public static List<String> describe(List<Field> columns) {
    List<String> texts = new ArrayList<>();
    for (Field column : columns) {
      texts.add(column.name() + " " + column.type());
    }
    return texts;
  }

  /** A summary is stale once the columns differ, or any of its files has changed or gone. */
  public static Coverage cover(
      List<StoredSummary> stored, List<Field> columns, List<DataFile> files) {
    if (stored.isEmpty()) {
      return new Coverage(stored, files);
    }
    Map<Stamp, List<DataFile>> byStamp = new HashMap<>();
    for (DataFile file : files) {
      Stamp stamp = Stamp.of(file);
      byStamp.computeIfAbsent(stamp, key -> new ArrayList<>()).add(file);
      byStamp
          .computeIfAbsent(new Stamp(stamp.name(), stamp.length(), 0), key -> new ArrayList<>())
          .add(file);
    }
    Set<DataFile> uncovered = new LinkedHashSet<>(files);
    List<StoredSummary> fresh = new ArrayList<>();
    for (StoredSummary summary : stored) {
      if (summary.columns.equals(describe(columns))
          && byStamp.keySet().containsAll(summary.files)) {
        List<DataFile> own =
            summary.files.stream()
                .distinct()
                .flatMap(stamp -> byStamp.getOrDefault(stamp, List.of()).stream())
                .toList();
        if (uncovered.containsAll(own)) {
          own.forEach(uncovered::remove);
          fresh.add(summary);
        }
      }
    }
    return new Coverage(fresh, List.copyOf(uncovered));
  }
}

package io.nightjar.scheduler.publish;

import io.nightjar.compiler.statement.Write;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A directory that gets new content.
 *
 * @param directory canonical
 * @param marked whether it gets a {@code _SUCCESS} file
 */
record Destination(Path directory, Write.Mode mode, List<Arrival> arrivals, boolean marked) {
  /**
   * A file on its way in.
   *
   * @param stamp tells it from other content at the same path: a checksum or a time
   * @param stageKey the stage that wrote it; empty for a user's file, which is copied
   */
  record Arrival(String source, String name, long bytes, long stamp, String stageKey) {}

  /** Where each of its files goes, and where it comes from. */
  List<String> content() {
    return arrivals.stream()
        .map(
            arrival ->
                directory + "/" + arrival.name() + " " + arrival.source() + " " + arrival.stamp())
        .toList();
  }

  /** The result of this change and then a later one of the same statement. */
  Destination then(Destination later) {
    if (later.mode == Write.Mode.OVERWRITE) {
      return later;
    }
    List<Arrival> all = new ArrayList<>(arrivals);
    all.addAll(later.arrivals);
    return new Destination(directory, mode, all, marked || later.marked);
  }
}

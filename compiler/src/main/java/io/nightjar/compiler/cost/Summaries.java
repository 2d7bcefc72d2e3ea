package io.nightjar.compiler.cost;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.statistics.ColumnSummary;
import io.nightjar.runtime.statistics.Summary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The stored summaries that still hold for some partitions of a table.
 *
 * @param uncovered the files that none of them covers
 * @param coveredShare of the bytes of the partitions that were looked up
 * @param stale whether some summary no longer holds
 */
public record Summaries(
    List<Summary> fresh, List<DataFile> uncovered, double coveredShare, boolean stale) {

  /** Looks up at most {@code limit} of the partitions, evenly spread. */
  public static Summaries of(
      Experience experience, TableSnapshot table, List<TableSnapshot.Slice> slices, int limit)
      throws IOException {
    List<Summary> fresh = new ArrayList<>();
    List<DataFile> uncovered = new ArrayList<>();
    double coveredBytes = 0;
    double bytes = 0;
    boolean stale = false;
    int step = Math.max(1, (int) Math.ceil((double) slices.size() / limit));
    for (int index = 0; index < slices.size(); index++) {
      List<DataFile> files = table.files(slices.get(index));
      if (index % step != 0) {
        uncovered.addAll(files);
        continue;
      }
      List<StoredSummary> stored = experience.summaries(slices.get(index).location());
      StoredSummary.Coverage coverage = StoredSummary.cover(stored, table.storedColumns(), files);
      for (StoredSummary summary : coverage.fresh()) {
        fresh.add(summary.summary());
      }
      uncovered.addAll(coverage.uncovered());
      bytes += (double) DataFiles.totalBytes(files);
      coveredBytes +=
          (double) (DataFiles.totalBytes(files) - DataFiles.totalBytes(coverage.uncovered()));
      stale |= coverage.fresh().size() < stored.size();
    }
    return new Summaries(fresh, uncovered, coveredBytes / Math.max(1, bytes), stale);
  }

  /** The rows of the files that are covered. */
  public long rows() {
    return fresh.stream().mapToLong(Summary::rows).sum();
  }

  public ColumnSummary column(int index) {
    return Summary.merge(fresh, index);
  }
}

package io.nightjar.stages.sink;

import io.nightjar.runtime.statistics.Summary;
import io.nightjar.stages.manifest.PartitionSummary;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Merges the summaries of a job's tasks into one for each partition, in bounded memory. */
public final class PartitionSummaries {
  /** Each merge blurs a histogram a little, so summaries are merged many at a time. */
  private static final int MERGED_AT_ONCE = 32;

  private static final long MAX_BYTES = 64 << 20;

  private final Map<String, List<PartitionSummary>> waiting = new TreeMap<>();
  private final Set<String> givenUp = new HashSet<>();
  private long bytes;

  /** Takes a summary. Once there is no room, its partition gets none at all. */
  public void add(PartitionSummary summary) throws IOException {
    if (givenUp.contains(summary.partition())) {
      return;
    }
    List<PartitionSummary> parts =
        waiting.computeIfAbsent(summary.partition(), name -> new ArrayList<>());
    bytes -= bytesOf(parts);
    parts.add(summary);
    if (parts.size() == MERGED_AT_ONCE || bytes > MAX_BYTES / 2) {
      PartitionSummary merged = merge(parts);
      parts.clear();
      parts.add(merged);
    }
    if (bytes + bytesOf(parts) > MAX_BYTES) {
      waiting.remove(summary.partition());
      givenUp.add(summary.partition());
    } else {
      bytes += bytesOf(parts);
    }
  }

  public List<PartitionSummary> finish() throws IOException {
    List<PartitionSummary> merged = new ArrayList<>();
    for (List<PartitionSummary> parts : waiting.values()) {
      merged.add(merge(parts));
    }
    return merged;
  }

  private static long bytesOf(List<PartitionSummary> parts) {
    return parts.stream().mapToLong(part -> part.encoded().length()).sum();
  }

  private static PartitionSummary merge(List<PartitionSummary> parts) throws IOException {
    if (parts.size() == 1) {
      return parts.get(0);
    }
    List<Summary> summaries = new ArrayList<>();
    List<String> paths = new ArrayList<>();
    for (PartitionSummary part : parts) {
      summaries.add(part.summary());
      paths.addAll(part.paths());
    }
    return PartitionSummary.of(parts.get(0).partition(), paths, Summary.merge(summaries));
  }
}

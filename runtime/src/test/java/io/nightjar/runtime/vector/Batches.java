package io.nightjar.runtime.vector;

import io.nightjar.runtime.type.DataType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Between boxed rows and streams of batches. */
public final class Batches {
  private Batches() {}

  /** The rows in batches of random sizes, empty ones included. */
  public static BatchSource split(List<DataType> types, List<List<Object>> rows, Random random) {
    List<Batch> batches = new ArrayList<>();
    int largest = 2 + random.nextInt(1 + rows.size() / (random.nextBoolean() ? 1 : 60));
    for (int from = 0, to; from < rows.size(); from = to) {
      to = Math.min(rows.size(), from + random.nextInt(largest));
      batches.add(Batch.ofRows(types, rows.subList(from, to)));
    }
    return BatchSource.of(batches);
  }

  public static List<List<Object>> rows(Batch batch) {
    return IntStream.range(0, batch.size()).mapToObj(batch::row).toList();
  }

  /** Reads a source to its end, and closes it. */
  public static List<List<Object>> drain(BatchSource source) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (source) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        rows.addAll(rows(batch));
      }
    }
    return rows;
  }
}

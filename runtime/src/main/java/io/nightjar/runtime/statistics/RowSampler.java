package io.nightjar.runtime.statistics;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import java.util.List;
import java.util.SplittableRandom;

/** Keeps an even sample of a stream of rows. The same rows and seed give the same sample. */
public final class RowSampler {
  private static final long MAX_BYTES = 4 << 20;

  private final List<DataType> types;
  private final int quota;
  private final SplittableRandom random;
  private BatchBuilder kept;
  private long stride = 1;
  private long nextRow;

  /** It keeps from {@code quota} rows to twice as many, or fewer if they are very wide. */
  public RowSampler(List<DataType> types, int quota, long seed) {
    this.types = types;
    this.quota = quota;
    random = new SplittableRandom(seed);
    kept = new BatchBuilder(types, 0);
  }

  public void add(Batch batch) {
    // Steps are random, as fixed ones would fall in with patterns in the rows.
    int[] rows = new int[(int) Math.min(64, 1 + batch.size() / stride)];
    while (nextRow < batch.size()) {
      int count = 0;
      for (; count < rows.length && nextRow < batch.size(); count++) {
        rows[count] = (int) nextRow;
        nextRow += 1 + random.nextLong(2 * stride - 1);
      }
      kept.appendRows(batch, rows, 0, count);
      if (kept.size() >= 2 * quota || (kept.size() > 1 && kept.sizeInBytes() > MAX_BYTES)) {
        Batch all = kept.build();
        kept = new BatchBuilder(types, all.size());
        draw(all, all.size() / 2, random, kept);
        stride *= 2;
      }
    }
    nextRow -= batch.size();
  }

  public Batch sample() {
    return kept.build();
  }

  /** Appends one random row from each of {@code count} equal runs of a batch. */
  public static void draw(Batch from, int count, SplittableRandom random, BatchBuilder into) {
    int[] rows = new int[count];
    for (int run = 0; run < count; run++) {
      rows[run] = random.nextInt(run * from.size() / count, (run + 1) * from.size() / count);
    }
    into.appendRows(from, rows, 0, count);
  }
}

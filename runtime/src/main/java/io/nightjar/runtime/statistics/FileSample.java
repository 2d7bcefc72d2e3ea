package io.nightjar.runtime.statistics;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Formats;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Learns the distribution of a column by reading a bounded part of its files. */
public final class FileSample {
  private static final int PLACES = 16;

  /** A columnar file decodes just the one column, so far more of it can be read. */
  private static final int COLUMNAR_ROWS = 1 << 20;

  private static final int OTHER_ROWS = PLACES * Batch.TARGET_ROWS;

  private FileSample() {}

  /** Reads at places that are evenly spread over the files, the same ones each time. */
  public static Distribution of(
      Configuration configuration,
      FormatSpec spec,
      List<DataFile> files,
      List<Field> schema,
      int column,
      Session session)
      throws IOException {
    FileFormat format = Formats.of(spec);
    List<ReadRequest> places = new ArrayList<>();
    List<DataFile> chosen = DataFiles.sample(files, PLACES);
    for (DataFile file : chosen) {
      int parts = format.isSplittable(file) ? PLACES / chosen.size() : 1;
      for (int part = 0; part < parts; part++) {
        long start = file.length() * part / parts;
        long length = file.length() * (part + 1) / parts - start;
        places.add(new ReadRequest(file, start, length, schema, List.of(column), null, session));
      }
    }
    RowSampler sampler =
        new RowSampler(List.of(schema.get(column).type()), Distribution.SAMPLE_ROWS, 0);
    long budget = Set.of("parquet", "orc").contains(spec.name()) ? COLUMNAR_ROWS : OTHER_ROWS;
    for (int place = 0; place < places.size(); place++) {
      // What one place leaves, as when no row group starts in it, goes to the later ones.
      long leftAfter = budget - budget / (places.size() - place);
      try (BatchSource rows = format.open(configuration, places.get(place))) {
        for (Batch batch; budget > leftAfter && (batch = rows.next()) != null; ) {
          sampler.add(batch);
          budget -= batch.size();
        }
      }
    }
    return Distribution.of(sampler.sample().column(0));
  }
}

package io.nightjar.scheduler.statistics;

import io.nightjar.compiler.cost.Experience;
import io.nightjar.compiler.cost.StoredSummary;
import io.nightjar.runtime.statistics.Encoding;
import io.nightjar.stages.manifest.Envelope;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * What one statement knows from earlier ones, and leaves for later ones.
 *
 * <p>Remembered sizes are kept in a file for each shape of query. What the statement recalls is
 * copied to its scratch directory before any stage runs, and a resume reads only that copy.
 */
public final class StatementExperience implements Experience {
  private static final Envelope ENVELOPE = new Envelope("NJSZ", 1);
  private static final int MAX_QUERIES = 1000;
  private static final String PINNED_PREFIX = "sizes-";

  private final Configuration configuration;
  private final SummaryFiles summaries;
  private final Path store;
  private final Path scratch;
  private final boolean resumed;
  private final Map<String, Map<String, Double>> recalled = new HashMap<>();
  private final Map<String, Map<String, Double>> learned = new HashMap<>();

  /** A statement is resumed if an earlier owner of its run had begun it. */
  public StatementExperience(
      Configuration configuration, Path root, Path scratch, boolean resumed) {
    this.configuration = configuration;
    this.scratch = scratch;
    this.resumed = resumed;
    summaries = new SummaryFiles(configuration, new Path(root, "tables"));
    store = new Path(root, "sizes");
  }

  public SummaryFiles summaryFiles() {
    return summaries;
  }

  @Override
  public List<StoredSummary> summaries(String location) {
    return summaries.read(location);
  }

  @Override
  public Map<String, Double> recall(String query) {
    return recalled.computeIfAbsent(
        query, name -> read(resumed ? pinned(name) : new Path(store, name)));
  }

  @Override
  public void remember(String query, Map<String, Double> sizes) {
    learned.put(query, sizes);
  }

  /** Keeps what was recalled for a resume. The statement must be in the journal by now. */
  public void pin() throws IOException {
    for (Map.Entry<String, Map<String, Double>> query : recalled.entrySet()) {
      if (!resumed && !query.getValue().isEmpty()) {
        write(pinned(query.getKey()), query.getValue());
      }
    }
  }

  /** Stores what was learned. A new shape of query takes the place of the one that is oldest. */
  public void save() throws IOException {
    boolean grown = false;
    for (Map.Entry<String, Map<String, Double>> query : learned.entrySet()) {
      write(new Path(store, query.getKey()), query.getValue());
      grown |= recall(query.getKey()).isEmpty();
    }
    if (grown) {
      FileSystem fileSystem = store.getFileSystem(configuration);
      FileStatus[] files = fileSystem.listStatus(store);
      Arrays.sort(files, Comparator.comparingLong(FileStatus::getModificationTime));
      for (int oldest = 0; oldest < files.length - MAX_QUERIES; oldest++) {
        fileSystem.delete(files[oldest].getPath(), false);
      }
    }
  }

  private Path pinned(String query) {
    return new Path(scratch, PINNED_PREFIX + query);
  }

  private void write(Path file, Map<String, Double> sizes) throws IOException {
    ENVELOPE.write(
        file.getFileSystem(configuration),
        file,
        output ->
            Encoding.writeList(
                output,
                sizes.entrySet(),
                (item, size) -> {
                  Encoding.writeText(item, size.getKey());
                  item.writeDouble(size.getValue());
                }));
  }

  /** Nothing if the file is missing, damaged, of another version or being written. */
  private Map<String, Double> read(Path file) {
    try {
      DataInputStream input = ENVELOPE.read(file.getFileSystem(configuration), file);
      Map<String, Double> sizes = new HashMap<>();
      for (int remaining = input.readInt(); remaining > 0; remaining--) {
        sizes.put(Encoding.readText(input), input.readDouble());
      }
      return sizes;
    } catch (IOException unusable) {
      return Map.of();
    }
  }
}

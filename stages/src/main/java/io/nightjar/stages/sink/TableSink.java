package io.nightjar.stages.sink;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.Formats;
import io.nightjar.runtime.format.PartitionPaths;
import io.nightjar.runtime.operator.hash.KeyHashes;
import io.nightjar.runtime.statistics.Summary;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.manifest.PartitionSummary;
import io.nightjar.stages.shuffle.RowGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Writes a task's rows as files of a table, one partition's rows to a file.
 *
 * <p>Rows wait in memory until they no longer fit, and only the partitions with the most then get a
 * writer. Few writers are ever open, yet rows that come in no order do not make a file per batch.
 */
public final class TableSink implements TaskSink {
  // A columnar writer holds a row group.
  private static final long WRITER_BYTES = 40 << 20;
  private static final int MAX_OPEN_WRITERS = 16;

  private final FileSystem fileSystem;
  private final Path directory;
  private final Sink.TableFiles table;
  private final Session session;
  private final FileFormat format;
  private final String namePrefix;
  private final List<Integer> storedColumns;
  private final List<Integer> partitionColumns;
  private final int maxOpenWriters;
  private final long maxWaitingBytes;
  // The least recently used comes first.
  private final Map<String, TableFileWriter> writers = new LinkedHashMap<>(16, 0.75f, true);
  private final Map<String, BatchBuilder> waiting = new LinkedHashMap<>();
  private final List<OutputFile> finished = new ArrayList<>();
  private final List<PartitionSummary> summaries = new ArrayList<>();
  private long waitingBytes;

  /** Starts a sink whose buffers and writers stay near {@code memoryBytes}. */
  public TableSink(
      FileSystem fileSystem,
      Path directory,
      Sink.TableFiles table,
      Session session,
      int taskIndex,
      long memoryBytes) {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.table = table;
    this.session = session;
    format = Formats.of(table.format());
    namePrefix = "part-" + fiveDigits(taskIndex) + "-" + UUID.randomUUID() + "-";
    int stored = table.schema().size();
    storedColumns = IntStream.range(0, stored).boxed().toList();
    partitionColumns =
        IntStream.range(stored, stored + table.partitionColumns().size()).boxed().toList();
    maxOpenWriters = (int) Math.max(1, Math.min(MAX_OPEN_WRITERS, memoryBytes / 2 / WRITER_BYTES));
    maxWaitingBytes = memoryBytes / 4;
  }

  private static String fiveDigits(int number) {
    String digits = Integer.toString(number);
    return "0".repeat(Math.max(0, 5 - digits.length())) + digits;
  }

  /** Writes the one file of an unpartitioned output with no rows, which carries its schema. */
  public OutputFile writeEmptyFile() throws IOException {
    return create("").finish();
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (batch.size() == 0) {
      return;
    }
    if (partitionColumns.isEmpty()) {
      writerOf("").write(batch);
      return;
    }
    Batch keys = batch.project(partitionColumns);
    Batch stored = batch.project(storedColumns);
    int[] groupOfRow = new int[batch.size()];
    int groupCount = number(keys, KeyHashes.of(batch, partitionColumns), groupOfRow);
    RowGroups groups = new RowGroups(groupOfRow, batch.size(), groupCount);
    for (int group = 0; group < groupCount; group++) {
      int start = groups.start(group);
      int[] rows = Arrays.copyOfRange(groups.rows(), start, start + groups.size(group));
      add(
          PartitionPaths.format(table.partitionColumns(), keys.row(rows[0]), session),
          groupCount == 1 ? stored : stored.take(rows, rows.length));
    }
    if (waitingBytes > maxWaitingBytes) {
      writeLargest();
    }
  }

  /** Numbers the distinct keys of a batch from zero, and returns how many there are. */
  private static int number(Batch keys, long[] hashes, int[] groupOfRow) {
    int[] firstRows = new int[Integer.highestOneBit(keys.size()) << 2];
    Arrays.fill(firstRows, -1);
    int mask = firstRows.length - 1;
    int groupCount = 0;
    for (int row = 0; row < keys.size(); row++) {
      int slot = Long.hashCode(hashes[row]) & mask;
      while (firstRows[slot] >= 0 && !sameKey(keys, firstRows[slot], row)) {
        slot = (slot + 1) & mask;
      }
      if (firstRows[slot] < 0) {
        firstRows[slot] = row;
        groupOfRow[row] = groupCount++;
      } else {
        groupOfRow[row] = groupOfRow[firstRows[slot]];
      }
    }
    return groupCount;
  }

  private static boolean sameKey(Batch keys, int left, int right) {
    for (int column = 0; column < keys.width(); column++) {
      if (!ValueOrder.equal(keys.column(column), left, keys.column(column), right)) {
        return false;
      }
    }
    return true;
  }

  private void add(String partition, Batch rows) throws IOException {
    TableFileWriter writer = writers.get(partition);
    if (writer != null) {
      writer.write(rows);
      return;
    }
    BatchBuilder builder =
        waiting.computeIfAbsent(
            partition, key -> new BatchBuilder(Field.types(table.schema()), rows.size()));
    waitingBytes -= builder.sizeInBytes();
    builder.append(rows);
    waitingBytes += builder.sizeInBytes();
  }

  private void writeLargest() throws IOException {
    List<Map.Entry<String, BatchBuilder>> partitions = new ArrayList<>(waiting.entrySet());
    partitions.sort(Comparator.comparingInt(entry -> -entry.getValue().size()));
    for (int next = 0; waitingBytes > maxWaitingBytes / 2; next++) {
      writeWaiting(partitions.get(next).getKey());
    }
  }

  private void writeWaiting(String partition) throws IOException {
    BatchBuilder builder = requireNonNull(waiting.remove(partition));
    waitingBytes -= builder.sizeInBytes();
    Batch rows = builder.build();
    TableFileWriter writer = writerOf(partition);
    for (int from = 0; from < rows.size(); from += Batch.TARGET_ROWS) {
      writer.write(rows.slice(from, Math.min(Batch.TARGET_ROWS, rows.size() - from)));
    }
  }

  private TableFileWriter writerOf(String partition) throws IOException {
    TableFileWriter writer = writers.get(partition);
    if (writer == null) {
      if (writers.size() == maxOpenWriters) {
        finishEldest();
      }
      writer = create(partition);
      writers.put(partition, writer);
    }
    return writer;
  }

  private TableFileWriter create(String partition) throws IOException {
    String name = namePrefix + fiveDigits(finished.size() + writers.size()) + format.fileSuffix();
    return new TableFileWriter(
        fileSystem, new Path(directory, name), partition, format, table, session);
  }

  private void finishEldest() throws IOException {
    Iterator<TableFileWriter> open = writers.values().iterator();
    TableFileWriter eldest = open.next();
    open.remove();
    OutputFile file = eldest.finish();
    finished.add(file);
    Summary summary = eldest.summary();
    if (summary != null) {
      summaries.add(PartitionSummary.of(file.partition(), List.of(file.path()), summary));
    }
  }

  @Override
  public List<OutputFile> finish() throws IOException {
    for (String partition : List.copyOf(waiting.keySet())) {
      writeWaiting(partition);
    }
    while (!writers.isEmpty()) {
      finishEldest();
    }
    return List.copyOf(finished);
  }

  @Override
  public List<PartitionSummary> summaries() {
    return summaries;
  }

  @Override
  public void close() {
    writers.values().forEach(TableFileWriter::abandon);
  }
}

package io.nightjar.stages.sink;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.statistics.Summary;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.List;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** One file in a table's format. It is on disk, not only in a cache, once it is finished. */
final class TableFileWriter {
  private static final int BUFFER_BYTES = 64 << 10;

  private final Path path;
  private final String partition;
  private final FSDataOutputStream file;
  private final CRC32C checksum = new CRC32C();
  private final BatchSink sink;
  private final @Nullable LargeFileSummary summary;
  private long rows;

  TableFileWriter(
      FileSystem fileSystem,
      Path path,
      String partition,
      FileFormat format,
      Sink.TableFiles table,
      Session session)
      throws IOException {
    this.path = path;
    this.partition = partition;
    summary = table.summarized() ? new LargeFileSummary(Field.types(table.schema())) : null;
    // On HDFS, hsync covers only the last block; SYNC_BLOCK covers the others.
    file =
        fileSystem.create(
            path,
            FsPermission.getFileDefault(),
            EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK),
            BUFFER_BYTES,
            fileSystem.getDefaultReplication(path),
            fileSystem.getDefaultBlockSize(path),
            null);
    OutputStream checked =
        new CheckedOutputStream(file, checksum) {
          @Override
          public void close() {
            // The format closes its stream, but the file has yet to be forced to disk.
          }
        };
    try {
      sink = format.create(checked, table.schema(), session);
    } catch (IOException | RuntimeException e) {
      abandon();
      throw e;
    }
  }

  void write(Batch batch) throws IOException {
    sink.write(batch);
    rows += batch.size();
    if (summary != null) {
      summary.add(batch);
    }
  }

  OutputFile finish() throws IOException {
    try (file) {
      sink.close();
      file.hsync();
      return new OutputFile(
          path.toString(), partition, rows, file.getPos(), (int) checksum.getValue(), List.of());
    }
  }

  @Nullable Summary summary() {
    return summary == null ? null : summary.finish();
  }

  void abandon() {
    IOUtils.closeStream(file);
  }
}

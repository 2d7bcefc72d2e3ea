package io.nightjar.runtime.format.orc;

import com.google.protobuf.InvalidProtocolBufferException;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.DataFiles;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.FileFormatException;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** Reads the stripes that start in a range of a file. */
final class OrcReader implements BatchSource {
  private static final List<String> TRANSACTIONAL_COLUMNS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  private final ReadRequest request;
  private final Reader footer;
  private @Nullable Stripes stripes;

  private record Stripes(
      RecordReader rows, VectorizedRowBatch batch, OrcColumns.FieldCopier copier) {}

  OrcReader(Configuration configuration, ReadRequest request) throws IOException {
    this.request = request;
    try {
      footer =
          OrcFile.createReader(
              new Path(request.file().path()),
              OrcFile.readerOptions(configuration)
                  .maxLength(request.file().length())
                  .useUTCTimestamp(true)
                  .convertToProlepticGregorian(true));
    } catch (IOException | RuntimeException e) {
      throw blame(request.file(), e);
    }
  }

  /** Throws a fault of the file system as it is, and blames the file for the rest. */
  private static UserException blame(DataFile file, Exception failure) throws IOException {
    Throwable root = ExceptionUtils.getRootCause(failure);
    boolean damage =
        !(root instanceof IOException)
            || root instanceof FileFormatException
            || root instanceof EOFException
            || root instanceof InvalidProtocolBufferException;
    if (!damage && failure instanceof IOException fault) {
      throw fault;
    }
    return failure instanceof UserException known
        ? known
        : DataFiles.damaged(file, OrcFormat.NAME, failure);
  }

  TypeDescription schema() {
    TypeDescription schema = footer.getSchema();
    if (schema.getCategory() != TypeDescription.Category.STRUCT
        || schema.getFieldNames().equals(TRANSACTIONAL_COLUMNS)) {
      throw new UserException(
          request.file().path()
              + " belongs to a transactional Hive table or holds no rows of columns; export it to a plain table");
    }
    return schema;
  }

  long rowCount() {
    return footer.getNumberOfRows();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    try {
      if (stripes == null) {
        stripes = openStripes();
      }
      VectorizedRowBatch batch = stripes.batch();
      return stripes.rows().nextBatch(batch)
          ? Batch.of(batch.size, stripes.copier().copy(batch.cols, batch.size))
          : null;
    } catch (IOException | RuntimeException e) {
      throw blame(request.file(), e);
    }
  }

  private Stripes openStripes() throws IOException {
    TypeDescription schema = schema();
    List<String> names = schema.getFieldNames();
    // Old Hive versions wrote no names.
    boolean positional = names.stream().allMatch(name -> name.matches("_col\\d+"));
    int[] positions =
        request.columns().stream()
            .mapToInt(
                column ->
                    positional
                        ? (column < names.size() ? column : -1)
                        : Schemas.indexOf(names, request.schema().get(column).name()))
            .toArray();
    boolean[] included = new boolean[schema.getMaximumId() + 1];
    included[0] = true;
    Arrays.stream(positions)
        .filter(position -> position >= 0)
        .mapToObj(schema.getChildren()::get)
        .forEach(column -> Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true));
    OrcColumns.FieldCopier copier =
        new OrcColumns(request.file()).fields("", schema, request.fields(), positions);
    return new Stripes(
        footer.rows(footer.options().range(request.start(), request.length()).include(included)),
        schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, Batch.TARGET_ROWS),
        copier);
  }

  @Override
  public void close() throws IOException {
    try (footer) {
      if (stripes != null) {
        stripes.rows().close();
      }
    }
  }
}

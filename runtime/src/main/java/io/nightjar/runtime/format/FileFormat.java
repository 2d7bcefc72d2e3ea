package io.nightjar.runtime.format;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Reads and writes one kind of file, with its options already applied. */
public interface FileFormat {
  /** Refuses, by name, columns that this format cannot hold. */
  void checkSchema(List<Field> schema);

  /** The columns of files that are queried in place. */
  List<Field> inferSchema(Configuration configuration, List<DataFile> files, Session session)
      throws IOException;

  /** Estimates from footers or a sample. It opens a bounded number of the files. */
  Statistics statistics(
      Configuration configuration, List<DataFile> files, List<Field> schema, Session session)
      throws IOException;

  /** Whether ranges of the file can be read apart. Any cut then gives each row exactly once. */
  boolean isSplittable(DataFile file);

  BatchSource open(Configuration configuration, ReadRequest request) throws IOException;

  /** How the names of written files end, such as {@code .snappy.parquet}. */
  String fileSuffix();

  /** Starts a file. Closing the sink finishes it and closes the stream. */
  BatchSink create(OutputStream output, List<Field> schema, Session session) throws IOException;
}

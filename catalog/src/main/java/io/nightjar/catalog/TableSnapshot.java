package io.nightjar.catalog;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Statistics;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table as one statement reads it. Its columns are the stored ones, then the partition ones. */
public interface TableSnapshot {
  /** A name for people. */
  String name();

  FormatSpec format();

  List<Field> storedColumns();

  List<Field> partitionColumns();

  /** The partitions. A table without partition columns has one, with no values. */
  List<Slice> slices() throws IOException;

  /** The files of one partition: listed when first asked for, and the same ever after. */
  List<DataFile> files(Slice slice) throws IOException;

  /** Estimates for the stored columns of some of its files. */
  Statistics statistics(List<DataFile> files, Session session) throws IOException;

  /** The distribution of a stored column, from a sample of some of its files. */
  Distribution sample(List<DataFile> files, int column, Session session) throws IOException;

  default Declarations declarations() {
    return Declarations.NONE;
  }

  /** One partition: the boxed values of the partition columns, and its directory. */
  record Slice(List<@Nullable Object> values, String location) {}
}

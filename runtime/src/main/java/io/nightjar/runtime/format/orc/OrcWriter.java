package io.nightjar.runtime.format.orc;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MultiValuedColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** Writes one file through the ORC library. */
final class OrcWriter implements BatchSink {
  private static final long STRIPE_BYTES = 32L << 20;

  private final List<Field> schema;
  private final Writer writer;
  private final VectorizedRowBatch rows;

  OrcWriter(OutputStream output, List<Field> schema, CompressionKind compression)
      throws IOException {
    this.schema = schema;
    TypeDescription type = OrcTypes.toOrc(DataType.struct(schema));
    OrcFile.WriterOptions options =
        OrcFile.writerOptions(new Configuration(false))
            .setSchema(type)
            .compress(compression)
            .stripeSize(STRIPE_BYTES)
            .blockPadding(false)
            .useUTCTimestamp(true)
            .setProlepticGregorian(true);
    // The library asks for a path and a file system, but uses neither when it is given the stream.
    options
        .fileSystem(new RawLocalFileSystem())
        .physicalWriter(
            new PhysicalFsWriter(
                new FSDataOutputStream(output, null), options, new WriterEncryptionVariant[0]));
    writer = OrcFile.createWriter(new Path("stream-" + UUID.randomUUID()), options);
    rows =
        type.createRowBatch(
            TypeDescription.RowBatchVersion.USE_DECIMAL64, VectorizedRowBatch.DEFAULT_SIZE);
  }

  @Override
  public void write(Batch batch) throws IOException {
    rows.reset();
    rows.ensureSize(batch.size());
    fill(schema, batch.columns(), rows.cols);
    rows.size = batch.size();
    writer.addRowBatch(rows);
  }

  private static void fill(List<Field> fields, List<Vector> sources, ColumnVector[] targets) {
    for (int index = 0; index < targets.length; index++) {
      fill(fields.get(index).type(), sources.get(index), targets[index]);
    }
  }

  private static void fill(DataType type, Vector source, ColumnVector target) {
    int count = source.size();
    target.ensureSize(count, false);
    boolean[] nulls = source.nulls();
    target.noNulls = nulls == null;
    if (nulls != null) {
      System.arraycopy(nulls, 0, target.isNull, 0, count);
    }
    if (target instanceof LongColumnVector longs) {
      System.arraycopy(((LongVector) source).values(), 0, longs.vector, 0, count);
      if (longs instanceof DateColumnVector dates) {
        dates.setUsingProlepticCalendar(true);
      }
    } else if (target instanceof DoubleColumnVector doubles) {
      System.arraycopy(((DoubleVector) source).values(), 0, doubles.vector, 0, count);
    } else if (target instanceof BytesColumnVector strings) {
      BytesVector bytes = (BytesVector) source;
      Arrays.fill(strings.vector, 0, count, bytes.data());
      System.arraycopy(bytes.starts(), 0, strings.start, 0, count);
      System.arraycopy(bytes.lengths(), 0, strings.length, 0, count);
    } else if (target instanceof TimestampColumnVector times) {
      fillTimestamps((LongVector) source, times);
    } else if (target instanceof DecimalColumnVector decimals) {
      for (int row = 0; row < count; row++) {
        if (source.get(row) instanceof BigInteger unscaled) {
          decimals.vector[row].setFromBigIntegerBytesAndScale(unscaled.toByteArray(), type.scale());
        }
      }
    } else if (target instanceof StructColumnVector struct) {
      fill(type.fields(), ((StructVector) source).fields(), struct.fields);
    } else {
      fillRanges(type, (ArrayVector) source, (MultiValuedColumnVector) target);
    }
  }

  private static void fillTimestamps(LongVector source, TimestampColumnVector target) {
    target.setIsUTC(true);
    target.setUsingProlepticCalendar(true);
    for (int row = 0; row < source.size(); row++) {
      target.time[row] = Math.floorDiv(source.values()[row], 1000);
      target.nanos[row] = 1000 * Math.floorMod(source.values()[row], 1_000_000);
    }
  }

  private static void fillRanges(
      DataType type, ArrayVector source, MultiValuedColumnVector target) {
    // The elements of a few rows may be a small part of a large vector.
    VectorBuilder used = VectorBuilder.create(type.elementType(), source.size());
    for (int row = 0; row < source.size(); row++) {
      int length = source.isNull(row) ? 0 : source.lengths()[row];
      target.offsets[row] = used.size();
      target.lengths[row] = length;
      if (length > 0) {
        used.appendRange(source.elements(), source.starts()[row], length);
      }
    }
    target.childCount = used.size();
    if (target instanceof MapColumnVector maps) {
      fill(
          type.fields(),
          ((StructVector) used.build()).fields(),
          new ColumnVector[] {maps.keys, maps.values});
    } else {
      fill(type.elementType(), used.build(), ((ListColumnVector) target).child);
    }
  }

  @Override
  public void close() throws IOException {
    writer.close();
  }
}

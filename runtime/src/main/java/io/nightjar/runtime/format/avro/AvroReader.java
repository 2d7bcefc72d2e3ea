package io.nightjar.runtime.format.avro;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.format.io.StoredBytes;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.io.DatumReader;
import org.apache.avro.io.Decoder;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads the blocks of a container file whose preceding sync marker starts in a range. */
final class AvroReader implements BatchSource {
  private static final int BATCH_BYTES = 8 << 20;

  private final DataFile file;
  private final StoredBytes stored;
  private final List<Field> columns;
  private final long end;
  private final Rows rows = new Rows();
  private final DataFileReader<IntFunction<VectorBuilder>> container;
  private final Optional<Schema> declared;
  private final long firstBlock;
  private long rowsRead;
  private boolean finished;

  AvroReader(Configuration configuration, ReadRequest request, Optional<Schema> declared)
      throws IOException {
    this.declared = declared;
    file = request.file();
    columns = request.fields();
    end = request.start() + Math.min(request.length(), file.length());
    stored = new StoredBytes(configuration, file);
    try {
      container = new DataFileReader<>(new Input(), rows);
      firstBlock = container.previousSync();
      if (request.start() > 0) {
        container.sync(request.start());
      }
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw stored.blame(AvroFormat.NAME, e);
    }
  }

  Schema schema() {
    return container.getSchema();
  }

  /** About how many rows the file has. It moves to the end of the current block. */
  double estimateRows() throws IOException {
    long block = container.previousSync();
    BatchBuilder rest = new BatchBuilder(Field.types(columns), 0);
    while (container.previousSync() == block && readRow(rest::column)) {
      rest.endRow();
    }
    return (double) rowsRead
        * (double) (file.length() - firstBlock)
        / (double) Math.max(1, container.previousSync() - firstBlock);
  }

  @Override
  public @Nullable Batch next() throws IOException {
    if (finished) {
      return null;
    }
    BatchBuilder batch = new BatchBuilder(Field.types(columns), Batch.TARGET_ROWS);
    IntFunction<VectorBuilder> targets = batch::column;
    while (batch.size() < Batch.TARGET_ROWS
        && (batch.size() % 64 != 0 || batch.sizeInBytes() < BATCH_BYTES)
        && readRow(targets)) {
      batch.endRow();
    }
    return batch.build();
  }

  private boolean readRow(IntFunction<VectorBuilder> targets) throws IOException {
    try {
      finished = container.pastSync(end);
      if (finished) {
        return false;
      }
      if (!container.hasNext()) {
        // The library takes a block that is cut short for the end of the file.
        throw new IOException("its last block is incomplete");
      }
      container.next(targets);
      rowsRead++;
      return true;
    } catch (IOException | RuntimeException e) {
      throw stored.blame(AvroFormat.NAME, e);
    }
  }

  @Override
  public void close() throws IOException {
    stored.close();
  }

  private final class Rows implements DatumReader<IntFunction<VectorBuilder>> {
    private AvroDecoders.@Nullable RecordStep step;

    @Override
    public void setSchema(Schema schema) {
      if (schema.getType() != Schema.Type.RECORD) {
        throw new UserException(
            file.path()
                + " holds Avro values of type "
                + schema.getType()
                + "; only records can be read as rows");
      }
      for (Schema.Field field : declared.map(Schema::getFields).orElse(List.of())) {
        boolean changesRows =
            !field.aliases().isEmpty()
                || (field.hasDefaultValue() && field.defaultVal() != Schema.NULL_VALUE);
        if (changesRows
            && schema.getField(field.name()) == null
            && Schemas.indexOf(Field.names(columns), field.name()) >= 0) {
          throw new UserException(
              "%s lacks the field %s, whose default or alias in the table's Avro schema is not supported; remove it and use coalesce"
                  .formatted(file.path(), field.name()));
        }
      }
      step = new AvroDecoders(file).record("", schema, columns);
    }

    @Override
    public IntFunction<VectorBuilder> read(IntFunction<VectorBuilder> targets, Decoder input)
        throws IOException {
      requireNonNull(step).read(input, targets);
      return targets;
    }
  }

  private final class Input implements SeekableInput {
    @Override
    public void seek(long position) throws IOException {
      stored.seek(position);
    }

    @Override
    public long tell() {
      return stored.position();
    }

    @Override
    public long length() {
      return file.length();
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
      return stored.read(target, start, length);
    }

    @Override
    public void close() throws IOException {
      stored.close();
    }
  }
}

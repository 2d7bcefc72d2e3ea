package io.nightjar.runtime.format.avro;

import io.nightjar.runtime.format.io.BigEndianDecimals;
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
import io.nightjar.runtime.vector.WideVector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.Encoder;

/** Writes a container file, encoding rows straight from vectors. */
final class AvroWriter implements BatchSink {
  private final List<Field> schema;
  private final DataFileWriter<List<Vector>> container;
  private final byte[] decimal = new byte[BigEndianDecimals.BYTES];
  private int currentRow;

  AvroWriter(OutputStream output, List<Field> schema, Schema record, CodecFactory codec)
      throws IOException {
    this.schema = schema;
    DatumWriter<List<Vector>> rows =
        new DatumWriter<>() {
          @Override
          public void setSchema(Schema unused) {}

          @Override
          public void write(List<Vector> columns, Encoder encoder) throws IOException {
            writeFields(AvroWriter.this.schema, columns, currentRow, encoder);
          }
        };
    container = new DataFileWriter<>(rows).setCodec(codec).create(record, output);
    container.setFlushOnEveryBlock(false);
  }

  @Override
  public void write(Batch batch) throws IOException {
    List<Vector> columns = batch.columns();
    for (currentRow = 0; currentRow < batch.size(); currentRow++) {
      container.append(columns);
    }
  }

  private void writeFields(List<Field> fields, List<Vector> vectors, int row, Encoder encoder)
      throws IOException {
    for (int index = 0; index < fields.size(); index++) {
      writeNullable(fields.get(index).type(), vectors.get(index), row, encoder);
    }
  }

  private void writeNullable(DataType type, Vector vector, int row, Encoder encoder)
      throws IOException {
    if (vector.isNull(row)) {
      encoder.writeIndex(0);
      return;
    }
    encoder.writeIndex(1);
    switch (type.kind()) {
      case BOOLEAN -> encoder.writeBoolean(((LongVector) vector).values()[row] != 0);
      case FLOAT -> encoder.writeFloat((float) ((DoubleVector) vector).values()[row]);
      case DOUBLE -> encoder.writeDouble(((DoubleVector) vector).values()[row]);
      case STRING, BINARY -> writeBytes((BytesVector) vector, row, encoder);
      case DECIMAL -> writeDecimal(vector, row, encoder);
      case STRUCT -> writeFields(type.fields(), ((StructVector) vector).fields(), row, encoder);
      case ARRAY, MAP -> writeItems(type, (ArrayVector) vector, row, encoder);
      // Avro's int and long have the same encoding.
      default -> encoder.writeLong(((LongVector) vector).values()[row]);
    }
  }

  private static void writeBytes(BytesVector vector, int row, Encoder encoder) throws IOException {
    encoder.writeBytes(vector.data(), vector.starts()[row], vector.lengths()[row]);
  }

  private void writeDecimal(Vector vector, int row, Encoder encoder) throws IOException {
    long low =
        vector instanceof WideVector wide ? wide.low()[row] : ((LongVector) vector).values()[row];
    BigEndianDecimals.put(
        decimal, 0, vector instanceof WideVector wide ? wide.high()[row] : low >> 63, low);
    int start = 0;
    while (start < decimal.length - 1 && decimal[start] == (decimal[start + 1] >> 7)) {
      start++;
    }
    encoder.writeBytes(decimal, start, decimal.length - start);
  }

  /** Arrays and maps are laid out in the same blocks. */
  private void writeItems(DataType type, ArrayVector array, int row, Encoder encoder)
      throws IOException {
    encoder.writeArrayStart();
    encoder.setItemCount(array.lengths()[row]);
    for (int item = array.starts()[row], end = item + array.lengths()[row]; item < end; item++) {
      encoder.startItem();
      if (type.kind() == DataType.Kind.MAP) {
        List<Vector> entries = ((StructVector) array.elements()).fields();
        writeBytes((BytesVector) entries.get(0), item, encoder);
        writeNullable(type.valueType(), entries.get(1), item, encoder);
      } else {
        writeNullable(type.elementType(), array.elements(), item, encoder);
      }
    }
    encoder.writeArrayEnd();
  }

  @Override
  public void close() throws IOException {
    container.close();
  }
}

package io.nightjar.runtime.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.text.RowEncoder;
import io.nightjar.runtime.format.text.ValuePrinter;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Writes each row as one JSON object. */
public final class JsonEncoder implements RowEncoder {
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .rootValueSeparator((String) null)
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .build();

  private final List<Field> schema;
  private final ValuePrinter printer;
  private final boolean writesNulls;
  private final JsonGenerator generator;

  /** Unless {@code writesNulls}, columns and struct fields that are NULL are left out. */
  public JsonEncoder(
      List<Field> schema, ValuePrinter printer, boolean writesNulls, OutputBuffer output)
      throws IOException {
    this.schema = schema;
    this.printer = printer;
    this.writesNulls = writesNulls;
    this.generator = FACTORY.createGenerator(output);
  }

  @Override
  public void encode(Vector[] columns, int row) throws IOException {
    writeObject(schema, Arrays.asList(columns), row);
    generator.flush();
  }

  /** Writes one value of any type, in place of a row. */
  public void encodeValue(DataType type, Vector vector, int row) throws IOException {
    write(type, vector, row);
    generator.flush();
  }

  private void writeObject(List<Field> fields, List<Vector> vectors, int row) throws IOException {
    generator.writeStartObject();
    for (int index = 0; index < fields.size(); index++) {
      if (writesNulls || !vectors.get(index).isNull(row)) {
        generator.writeFieldName(fields.get(index).name());
        write(fields.get(index).type(), vectors.get(index), row);
      }
    }
    generator.writeEndObject();
  }

  private void write(DataType type, Vector vector, int row) throws IOException {
    if (vector.isNull(row)) {
      generator.writeNull();
    } else if (vector instanceof StructVector struct) {
      writeObject(type.fields(), struct.fields(), row);
    } else if (vector instanceof ArrayVector array) {
      writeItems(
          type, array.elements(), array.starts()[row], array.starts()[row] + array.lengths()[row]);
    } else if (type.isIntegral()) {
      generator.writeNumber(((LongVector) vector).values()[row]);
    } else {
      Bytes text = printer.print(type, vector, row);
      boolean finite =
          !(vector instanceof DoubleVector doubles) || Double.isFinite(doubles.values()[row]);
      if (type.kind() == Kind.BINARY) {
        generator.writeBinary(text.data(), text.start(), text.length());
      } else if (type.kind() == Kind.BOOLEAN || (type.isNumeric() && finite)) {
        generator.writeRawValue(text.toString());
      } else {
        generator.writeUTF8String(text.data(), text.start(), text.length());
      }
    }
  }

  private void writeItems(DataType type, Vector elements, int from, int to) throws IOException {
    if (type.kind() == Kind.ARRAY) {
      generator.writeStartArray();
      for (int item = from; item < to; item++) {
        write(type.elementType(), elements, item);
      }
      generator.writeEndArray();
      return;
    }
    List<Vector> entries = ((StructVector) elements).fields();
    generator.writeStartObject();
    for (int item = from; item < to; item++) {
      generator.writeFieldName(printer.print(type.keyType(), entries.get(0), item).toString());
      write(type.valueType(), entries.get(1), item);
    }
    generator.writeEndObject();
  }
}

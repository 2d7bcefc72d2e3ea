package io.nightjar.runtime.format.hivetext;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.text.ByteSearch;
import io.nightjar.runtime.format.text.RecordReader;
import io.nightjar.runtime.format.text.RowEncoder;
import io.nightjar.runtime.format.text.ValuePrinter;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Base64;
import java.util.List;

/**
 * Writes rows as LazySimpleSerDe does, but refuses a value that would read back as other fields or
 * rows.
 */
final class HiveTextEncoder implements RowEncoder {
  private final Field[] schema;
  private final Delimiters delimiters;
  private final byte lineEnd;
  private final ValuePrinter printer;
  private final OutputBuffer output;

  /** The bytes that start a separator, end a line or escape. */
  private final boolean[] special = new boolean[256];

  HiveTextEncoder(
      List<Field> schema,
      Delimiters delimiters,
      byte lineEnd,
      ValuePrinter printer,
      OutputBuffer output) {
    this.schema = schema.toArray(new Field[0]);
    this.delimiters = delimiters;
    this.lineEnd = lineEnd;
    this.printer = printer;
    this.output = output;
    for (byte[] separator : delimiters.levels()) {
      special[separator[0] & 0xFF] = true;
    }
    special['\n'] = true;
    special['\r'] = true;
    special[lineEnd] = true;
    if (delimiters.escape() != Delimiters.NO_ESCAPE) {
      special[delimiters.escape() & 0xFF] = true;
    }
  }

  @Override
  public void encode(Vector[] columns, int row) {
    for (int index = 0; index < columns.length; index++) {
      separate(index, 0);
      write(index, schema[index].type(), columns[index], row, 1);
    }
  }

  private void separate(int item, int level) {
    if (item > 0) {
      byte[] separator = delimiters.levels()[level];
      if (separator.length == 1) {
        output.write(separator[0]);
      } else {
        output.write(separator);
      }
    }
  }

  private void write(int column, DataType type, Vector vector, int row, int level) {
    if (vector.isNull(row)) {
      output.write(delimiters.nullText());
    } else if (vector instanceof ArrayVector array) {
      DataType elementType = type.elementType();
      for (int item = 0; item < array.lengths()[row]; item++) {
        separate(item, level);
        write(column, elementType, array.elements(), array.starts()[row] + item, level + 1);
      }
    } else if (vector instanceof StructVector struct) {
      for (int field = 0; field < struct.fields().size(); field++) {
        separate(field, level);
        write(column, type.fields().get(field).type(), struct.fields().get(field), row, level + 1);
      }
    } else {
      Bytes text = printer.print(type, vector, row);
      writeText(
          column,
          type.kind() == Kind.BINARY ? Bytes.of(Base64.getEncoder().encode(text.toArray())) : text,
          level);
    }
  }

  private void writeText(int column, Bytes text, int level) {
    byte[] data = text.data();
    int written = text.start();
    for (int at = written, end = text.end(); at < end; at++) {
      if (special[data[at] & 0xFF]) {
        output.write(data, written, at - written);
        writeSpecial(column, text, at, level);
        written = at + 1;
      }
    }
    output.write(data, written, text.end() - written);
  }

  private void writeSpecial(int column, Bytes text, int at, int level) {
    byte character = text.data()[at];
    boolean escapes = delimiters.escape() != Delimiters.NO_ESCAPE;
    boolean lineBreak = character == '\n' || character == '\r';
    if (lineBreak && escapes && delimiters.escapesLineBreaks()) {
      output.write(delimiters.escape());
      output.write(character == '\n' ? 'n' : 'r');
      return;
    }
    if (character == lineEnd || (lineBreak && lineEnd == '\n')) {
      throw refusal(
          column,
          text,
          "a line break",
          "declare ESCAPED BY '\\\\' with serialization.escape.crlf = 'true'");
    }
    if (character == delimiters.escape() || splitsAt(column, text, at, level, escapes)) {
      if (!escapes) {
        throw refusal(
            column, text, "the separator", "choose another separator or declare ESCAPED BY '\\\\'");
      }
      output.write(delimiters.escape());
    }
    output.write(character);
  }

  private boolean splitsAt(int column, Bytes text, int at, int level, boolean escapes) {
    // Scripts write lines that they have joined themselves as a single column.
    boolean ownsRest =
        !escapes && column == schema.length - 1 && (column == 0 || delimiters.lastTakesRest());
    for (int outer = ownsRest ? 1 : 0; outer < level; outer++) {
      if (ByteSearch.startsWith(text.data(), at, text.end(), delimiters.levels()[outer])) {
        return true;
      }
    }
    return false;
  }

  private UserException refusal(int column, Bytes text, String content, String advice) {
    return new UserException(
        "column %s holds %s, which contains %s and would not read back from delimited text; %s, or store the table as Parquet"
            .formatted(
                schema[column].name(), RecordReader.quote(text.toString()), content, advice));
  }
}

package io.nightjar.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.text.ByteSearch;
import io.nightjar.runtime.format.text.RecordReader;
import io.nightjar.runtime.format.text.RowEncoder;
import io.nightjar.runtime.format.text.ValuePrinter;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.Vector;
import java.util.List;
import java.util.Optional;

/** Writes rows as CSV, quoting the fields that need it. */
public final class CsvEncoder implements RowEncoder {
  /** What Spark's options add to a dialect when writing. */
  record Style(
      boolean quotesAll, boolean trimsLeading, boolean trimsTrailing, Optional<String> emptyText) {}

  private final DataType[] types;
  private final CsvDialect dialect;
  private final Style style;
  private final boolean numbersAreBare;
  private final ValuePrinter printer;
  private final OutputBuffer output;
  private final boolean[] needsQuotes = new boolean[256];

  CsvEncoder(
      List<Field> schema,
      CsvDialect dialect,
      Style style,
      byte lineEnd,
      ValuePrinter printer,
      OutputBuffer output) {
    this.types = Field.types(schema).toArray(new DataType[0]);
    this.dialect = dialect;
    this.style = style;
    this.printer = printer;
    this.output = output;
    for (int special : new int[] {'\n', '\r', lineEnd, dialect.separator()[0], dialect.quote()}) {
      if (special != CsvDialect.NONE) {
        needsQuotes[special & 0xFF] = true;
      }
    }
    numbersAreBare =
        !style.quotesAll()
            && "0123456789.-ENaInfity"
                .chars()
                .noneMatch(character -> needsQuotes[character] || character == dialect.comment());
  }

  /** RFC 4180, with NULL as an empty field and the empty string in quotes. */
  public static CsvEncoder standard(List<Field> schema, ValuePrinter printer, OutputBuffer output) {
    return new CsvEncoder(
        schema,
        CsvDialect.STANDARD,
        new Style(false, false, false, Optional.empty()),
        (byte) '\n',
        printer,
        output);
  }

  void writeHeader(List<String> names) {
    encode(
        names.stream()
            .map(name -> Vector.of(DataType.STRING, List.of(Bytes.of(name))))
            .toArray(Vector[]::new),
        0);
  }

  @Override
  public void encode(Vector[] columns, int row) {
    for (int index = 0; index < columns.length; index++) {
      if (index > 0) {
        for (byte character : dialect.separator()) {
          output.write(character);
        }
      }
      if (!columns[index].isNull(row)) {
        Bytes text = printer.print(types[index], columns[index], row);
        if (numbersAreBare && types[index].isNumeric()) {
          output.write(text.data(), text.start(), text.length());
        } else {
          write(text, index == 0);
        }
      } else if (dialect.nullText().length == 0
          && (columns.length == 1 || (style.quotesAll() && !dialect.hive()))) {
        // A blank line would not be a row.
        writeQuoted(dialect.nullText(), 0, 0);
      } else {
        output.write(dialect.nullText());
      }
    }
  }

  private void write(Bytes value, boolean startsLine) {
    byte[] data = value.data();
    int start =
        style.trimsLeading()
            ? ByteSearch.skipBlanks(data, value.start(), value.end())
            : value.start();
    int end = style.trimsTrailing() ? ByteSearch.trimEnd(data, start, value.end()) : value.end();
    if (start == end && style.emptyText().isPresent()) {
      output.write(style.emptyText().get().getBytes(UTF_8));
      return;
    }
    boolean special = false;
    for (int at = start; at < end; at++) {
      special |= needsQuotes[data[at] & 0xFF];
    }
    if (special && dialect.quote() == CsvDialect.NONE) {
      throw new UserException(
          "the value "
              + RecordReader.quote(value.toString())
              + " holds the separator or a line break, so it cannot be written without quotes; set the option quote");
    }
    boolean looksIgnored =
        startsLine
            && start < end
            && (data[start] == dialect.comment() || ByteSearch.skipBlanks(data, start, end) == end);
    if (special || start == end || looksIgnored || style.quotesAll()) {
      writeQuoted(data, start, end);
    } else {
      output.write(data, start, end - start);
    }
  }

  private void writeQuoted(byte[] data, int start, int end) {
    int quote = dialect.quote();
    if (quote == CsvDialect.NONE) {
      output.write(data, start, end - start);
      return;
    }
    int escape = dialect.escape() == CsvDialect.NONE ? quote : dialect.escape();
    output.write(quote);
    for (int at = start; at < end; ) {
      int special = ByteSearch.indexOf(data, at, end, (byte) quote, (byte) escape);
      output.write(data, at, special - at);
      if (special < end) {
        output.write(dialect.hive() ? data[special] : escape);
        output.write(data[special]);
      }
      at = special + 1;
    }
    output.write(quote);
  }
}

package io.nightjar.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.csv.CsvEncoder;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.json.JsonEncoder;
import io.nightjar.runtime.format.text.LineWriter;
import io.nightjar.runtime.format.text.RowEncoder;
import io.nightjar.runtime.format.text.ValuePrinter;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.Bytes;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Prints the rows of a query, one a line and with no header. */
public final class RowPrinter {
  private RowPrinter() {}

  /**
   * Closing the sink flushes the stream and leaves it open.
   *
   * @param format {@code json}, {@code csv} or {@code tsv}
   */
  public static BatchSink create(
      String format, List<Field> schema, OutputStream output, Session session) throws IOException {
    ValuePrinter values = ValuePrinter.plain(session.zone());
    OutputBuffer buffer = new OutputBuffer();
    RowEncoder encoder =
        switch (format) {
          case "json" -> new JsonEncoder(schema, values, true, buffer);
          case "csv" -> CsvEncoder.standard(schema, values, buffer);
          case "tsv" -> tabSeparated(schema, values, buffer);
          default ->
              throw new UserException(
                  "rows cannot be printed as " + format + "; use json, csv or tsv");
        };
    OutputStream kept =
        new FilterOutputStream(output) {
          @Override
          public void write(byte[] data, int start, int length) throws IOException {
            out.write(data, start, length);
          }

          @Override
          public void close() throws IOException {
            flush();
          }
        };
    return new LineWriter(kept, buffer, encoder, (byte) '\n');
  }

  private static RowEncoder tabSeparated(
      List<Field> schema, ValuePrinter values, OutputBuffer output) {
    byte[] nullText = "NULL".getBytes(UTF_8);
    return (columns, row) -> {
      for (int index = 0; index < columns.length; index++) {
        if (index > 0) {
          output.write('\t');
        }
        if (columns[index].isNull(row)) {
          output.write(nullText);
        } else {
          writeEscaped(values.print(schema.get(index).type(), columns[index], row), output);
        }
      }
    };
  }

  private static void writeEscaped(Bytes text, OutputBuffer output) {
    for (int at = text.start(); at < text.end(); at++) {
      byte character = text.data()[at];
      int special = "\t\n\r\\".indexOf(character);
      if (special >= 0) {
        output.write('\\');
      }
      output.write(special >= 0 ? "tnr\\".charAt(special) : character);
    }
  }
}

package io.nightjar.cli;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Prints a query's rows as a table for a person, with a count at the end. */
final class TablePrinter implements BatchSink {
  private final List<Field> fields;
  private final Session session;
  private final TextTable table;
  private long rows;

  TablePrinter(List<Field> fields, Session session, OutputStream out) {
    this.fields = fields;
    this.session = session;
    table =
        new TextTable(Field.names(fields), column -> fields.get(column).type().isNumeric(), out);
  }

  @Override
  public void write(Batch batch) throws IOException {
    for (int row = 0; row < batch.size(); row++) {
      List<String> cells = new ArrayList<>(fields.size());
      for (int column = 0; column < fields.size(); column++) {
        Vector values = batch.column(column);
        cells.add(
            values.isNull(row)
                ? "NULL"
                : TextFormatters.format(fields.get(column).type(), values, row, session.zone()));
      }
      table.add(cells);
    }
    rows += batch.size();
  }

  @Override
  public void close() throws IOException {
    table.finish("(" + rows + (rows == 1 ? " row)\n" : " rows)\n"));
  }
}

package io.nightjar.compiler.statement;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a SHOW or DESCRIBE, as they are gathered. */
final class ReportRows {
  private final List<Field> fields;
  private final List<List<@Nullable Object>> rows = new ArrayList<>();

  ReportRows(List<Field> fields) {
    this.fields = fields;
  }

  /** Rows whose columns are all strings. */
  static ReportRows of(String... names) {
    return new ReportRows(Stream.of(names).map(name -> new Field(name, DataType.STRING)).toList());
  }

  /** Adds a row of strings, booleans and nulls. */
  ReportRows add(@Nullable Object... values) {
    List<@Nullable Object> row = new ArrayList<>();
    for (Object value : values) {
      row.add(
          value == null
              ? null
              : value instanceof Boolean flag
                  ? (Object) (flag ? 1L : 0L)
                  : Bytes.of(value.toString()));
    }
    rows.add(row);
    return this;
  }

  /** Adds a row for each value. */
  ReportRows addAll(Stream<String> values) {
    values.forEach(value -> add(value));
    return this;
  }

  Command print() {
    return new Command.PrintRows(fields, rows);
  }
}

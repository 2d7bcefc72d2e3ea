package io.nightjar.runtime.format;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Asks for the rows that start in one byte range of a file.
 *
 * @param schema every column that the table stores in its files
 * @param columns the positions in the schema to give, in this order; may be empty
 * @param filter a condition over the given columns; only rows that meet it are returned
 * @param keyFilters over the given columns too; a format may leave out rows that they do not admit
 * @param malformedRows counts the records that a lenient mode drops, or reads with NULLs
 */
public record ReadRequest(
    DataFile file,
    long start,
    long length,
    List<Field> schema,
    List<Integer> columns,
    @Nullable Expr filter,
    List<KeyFilter> keyFilters,
    Session session,
    LongAdder malformedRows) {
  public ReadRequest(
      DataFile file,
      long start,
      long length,
      List<Field> schema,
      List<Integer> columns,
      @Nullable Expr filter,
      Session session) {
    this(file, start, length, schema, columns, filter, List.of(), session, new LongAdder());
  }

  /** Asks for every row and column of a file. */
  public static ReadRequest whole(DataFile file, List<Field> schema, Session session) {
    return new ReadRequest(
        file,
        0,
        file.length(),
        schema,
        IntStream.range(0, schema.size()).boxed().toList(),
        null,
        session);
  }

  /** The columns to give. */
  public List<Field> fields() {
    return columns.stream().map(schema::get).toList();
  }
}

package io.nightjar.runtime.format.io;

import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.RowFilter;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Applies the filter of a read request. */
public final class Filters {
  private Filters() {}

  /** A range of a file stands for the task, so that a retry draws the same random numbers. */
  public static RowFilter compile(Expr condition, ReadRequest request) {
    return Evaluators.predicate(
        condition,
        request.session(),
        31 * request.file().path().hashCode() + Long.hashCode(request.start()));
  }

  /** For formats that decode every row. */
  public static BatchSource apply(ReadRequest request, BatchSource rows) {
    if (request.filter() == null) {
      return rows;
    }
    RowFilter filter = compile(request.filter(), request);
    return new BatchSource() {
      @Override
      public @Nullable Batch next() throws IOException {
        Batch batch = rows.next();
        return batch == null ? null : filter.filter(batch);
      }

      @Override
      public void close() throws IOException {
        rows.close();
      }
    };
  }
}

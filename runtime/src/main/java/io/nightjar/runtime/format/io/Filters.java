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

  /** Opens a reader of every row. */
  public interface Opener {
    BatchSource open() throws IOException;
  }

  /** For formats that decode every row. Nothing is opened if the filter does not compile. */
  public static BatchSource apply(ReadRequest request, Opener opener) throws IOException {
    if (request.filter() == null) {
      return opener.open();
    }
    RowFilter filter = compile(request.filter(), request);
    BatchSource rows = opener.open();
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

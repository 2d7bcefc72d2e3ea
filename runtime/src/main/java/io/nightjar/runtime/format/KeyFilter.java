package io.nightjar.runtime.format;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a join has learnt from its build side: which values of some columns can still match. It is
 * advice, so whoever gets it may drop any of the other rows, or none.
 *
 * @param range the bounds of a single key that is stored as a long and matches no NULL, if known
 */
public record KeyFilter(List<Integer> columns, Membership keys, @Nullable Range range) {
  /** A set of keys that may claim a few that it lacks. Any number of threads may ask it. */
  public interface Membership {
    /**
     * Lists the rows whose keys may be present, in order, and returns how many there are. The
     * arrays are at least as long as the batch.
     */
    int select(Batch keys, long[] scratch, int[] rowsOut);
  }

  /** The least and greatest key. */
  public record Range(long min, long max) {}

  /** The same filter, for keys found in other columns. */
  public KeyFilter on(List<Integer> otherColumns) {
    return new KeyFilter(otherColumns, keys, range);
  }

  /** Whether a row of just the key columns may match. */
  public boolean admits(Batch key) {
    return keys.select(key, new long[1], new int[1]) > 0;
  }

  /** A condition that all matching rows meet, to compare with a file's statistics. */
  public Expr bounds(List<DataType> types) {
    if (range == null) {
      return Expr.Literal.TRUE;
    }
    Expr key = new Expr.Column(columns.get(0), types.get(columns.get(0)));
    return Exprs.and(
        List.of(
            compare(Forms.GREATER_OR_EQUAL, key, range.min()),
            compare(Forms.LESS_OR_EQUAL, key, range.max())));
  }

  private static Expr compare(String comparison, Expr key, long bound) {
    return new Expr.Call(
        comparison, List.of(key, new Expr.Literal(bound, key.type())), DataType.BOOLEAN);
  }
}

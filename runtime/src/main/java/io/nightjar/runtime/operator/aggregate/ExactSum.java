package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Int128;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.WideVector;
import java.util.List;

/**
 * Sums and averages of integers, decimals and intervals, in 128 bits.
 *
 * <p>A sum is a signed long plus a carry of so many times two to the 64th. Few sums ever have a
 * carry, so adding is one addition and a branch that is not taken.
 */
final class ExactSum implements Accumulator {
  /** The carry, and in a state the high half, of a sum that has outgrown 128 bits. */
  private static final long OVERFLOWED = Long.MIN_VALUE;

  private final AggregateFunction function;
  private final boolean average;
  private final boolean wideState;
  private final boolean overflowFails;
  // A group's low part, then its count, so that both are in one cache line.
  private long[] totals = {};
  private long[] carries = {};

  ExactSum(AggregateFunction function) {
    this.function = function;
    this.average = Sums.isAverage(function.name());
    this.wideState = function.stateTypes().get(average ? 1 : 0).storage() == Storage.WIDE;
    this.overflowFails = function.options().contains(Expr.Literal.TRUE);
  }

  @Override
  public void ensureGroups(int groupCount) {
    totals = GroupArrays.grow(totals, 2 * groupCount);
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    add(groups, arguments.column(0), arguments.size());
  }

  @Override
  public void update(int group, Batch arguments) {
    if (!(arguments.column(0) instanceof LongVector longs)
        || !addSmall(group, longs.values(), arguments.size())) {
      Accumulator.super.update(group, arguments);
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    add(groups, states.column(states.width() - 1), states.size());
    if (average) {
      long[] counts = GroupArrays.longs(states, 0);
      for (int row = 0; row < states.size(); row++) {
        totals[2 * groups[row] + 1] += counts[row] - 1;
      }
    }
  }

  @Override
  public List<Vector> states(int from, int count) {
    WideVector sums = sums(from, count);
    if (average) {
      return List.of(new LongVector(count, null, counts(from, count)), sums);
    }
    return List.of(wideState ? sums : new LongVector(count, sums.nulls(), sums.low()));
  }

  @Override
  public Vector results(int from, int count) {
    WideVector values = sums(from, count);
    long[] high = values.high();
    long[] low = values.low();
    boolean[] nulls = values.nulls();
    DataType type = function.resultType();
    for (int i = 0; i < count; i++) {
      if (average && !values.isNull(i) && high[i] != OVERFLOWED) {
        Int128 mean =
            ExactAverage.of(
                high[i], low[i], totals[2 * (from + i) + 1], function.argumentTypes().get(0), type);
        high[i] = mean == null ? OVERFLOWED : mean.high();
        low[i] = mean == null ? 0 : mean.low();
      }
      if (!fits(high[i], low[i], type)) {
        failIfChecked();
        nulls = GroupArrays.flag(nulls, i, count);
        high[i] = 0;
        low[i] = 0;
      }
    }
    return type.storage() == Storage.WIDE
        ? new WideVector(count, nulls, high, low)
        : new LongVector(count, nulls, low);
  }

  @Override
  public long sizeInBytes() {
    return (long) Long.BYTES * (totals.length + carries.length);
  }

  private void add(int[] groups, Vector vector, int size) {
    if (vector instanceof WideVector wide) {
      addLows(groups, wide.low(), size);
      addHighs(groups, wide.high(), wide.low(), size);
    } else {
      addLows(groups, ((LongVector) vector).values(), size);
    }
  }

  private void addLows(int[] groups, long[] values, int size) {
    long[] state = totals;
    for (int row = 0; row < size; row++) {
      int at = 2 * groups[row];
      long value = values[row];
      long before = state[at];
      long sum = before + value;
      state[at] = sum;
      state[at + 1]++;
      if (((before ^ sum) & (value ^ sum)) < 0) {
        carry(groups[row], value < 0 ? -1 : 1);
      }
    }
  }

  /** Adds values in a register, unless they or the total are large enough to overflow. */
  private boolean addSmall(int group, long[] values, int size) {
    long sum = totals[2 * group];
    long magnitudes = sum ^ (sum >> 63);
    for (int row = 0; row < size; row++) {
      sum += values[row];
      magnitudes |= values[row] ^ (values[row] >> 63);
    }
    if (magnitudes >= Long.MAX_VALUE / (size + 1L)) {
      return false;
    }
    totals[2 * group] = sum;
    totals[2 * group + 1] += size;
    return true;
  }

  private void addHighs(int[] groups, long[] high, long[] low, int size) {
    for (int row = 0; row < size; row++) {
      if (high[row] != low[row] >> 63) {
        carry(groups[row], high[row] - (low[row] >> 63));
      }
    }
  }

  private void carry(int group, long amount) {
    if (!wideState) {
      // Without checks, a sum of integers wraps around.
      failIfChecked();
      return;
    }
    carries = GroupArrays.grow(carries, group + 1);
    long before = carries[group];
    long sum = before + amount;
    if (before == OVERFLOWED || amount == OVERFLOWED || ((before ^ sum) & (amount ^ sum)) < 0) {
      failIfChecked();
      sum = OVERFLOWED;
    }
    carries[group] = sum;
  }

  private WideVector sums(int from, int count) {
    long[] high = new long[count];
    long[] low = new long[count];
    boolean[] nulls = null;
    for (int i = 0; i < count; i++) {
      int group = from + i;
      long carry = group < carries.length ? carries[group] : 0;
      low[i] = carry == OVERFLOWED ? 0 : totals[2 * group];
      high[i] = carry + (low[i] >> 63);
      if (totals[2 * group + 1] == 0) {
        nulls = GroupArrays.flag(nulls, i, count);
      }
    }
    return new WideVector(count, nulls, high, low);
  }

  private long[] counts(int from, int count) {
    long[] counts = new long[count];
    for (int i = 0; i < count; i++) {
      counts[i] = totals[2 * (from + i) + 1];
    }
    return counts;
  }

  private static boolean fits(long high, long low, DataType type) {
    return switch (type.kind()) {
      case DECIMAL -> high != OVERFLOWED && Decimals.fits(high, low, type.precision());
      case YEAR_MONTH_INTERVAL -> high == low >> 63 && low == (int) low;
      default -> high == low >> 63;
    };
  }

  private void failIfChecked() {
    if (overflowFails) {
      throw new UserException(
          "%s overflows its type %s: cast the argument to DOUBLE, or use try_%s to get NULL"
              .formatted(function.name(), function.resultType(), function.name()));
    }
  }
}

package io.nightjar.runtime.operator.aggregate;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * approx_count_distinct, by HyperLogLog++ over Spark's hash and with its registers.
 *
 * <p>The state lists the registers that are not zero, each as its index and value in one number. A
 * group keeps such a list until it is long, so that many small groups stay small.
 */
final class ApproximateCount implements Accumulator {
  private static final double DEFAULT_DEVIATION = 0.05;
  private static final int MIN_INDEX_BITS = 4;
  private static final int MAX_INDEX_BITS = 24;
  private static final int VALUE_BITS = 6;
  private static final int VALUE_MASK = (1 << VALUE_BITS) - 1;
  private static final int MAX_LISTED = 32;
  private static final int GROUP_BYTES = 32;

  private final int indexBits;
  private int[][] listed = {};
  private byte[][] registers = {};
  private long bytes;

  ApproximateCount(AggregateFunction function) {
    indexBits = ((Long) requireNonNull(function.options().get(0).value())).intValue();
  }

  static BoundAggregate bind(AggregateBinding call) {
    call.expectCount(1, 2).expectOrderable(0);
    Object deviation =
        call.arguments().size() == 2
            ? call.constant(1, DataType.DOUBLE).value()
            : (Object) DEFAULT_DEVIATION;
    double bits =
        deviation instanceof Double number
            ? Math.ceil(2 * Math.log(1.106 / number) / Math.log(2))
            : 0;
    if (!(bits >= MIN_INDEX_BITS && bits <= MAX_INDEX_BITS)) {
      throw call.wrongValue(1, "between 0.0003 and 0.39");
    }
    call.option(Expr.Literal.ofInt((int) bits));
    // The value is read only to skip its NULLs, which have a hash too.
    call.read(call.arguments().get(0)).read(call.apply("xxhash64", 0));
    return call.returning(DataType.BIGINT, DataType.array(DataType.INT));
  }

  @Override
  public void ensureGroups(int groupCount) {
    if (groupCount > listed.length) {
      int length = GroupArrays.lengthFor(listed.length, groupCount);
      listed = Arrays.copyOf(listed, length);
      registers = Arrays.copyOf(registers, length);
    }
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    long[] hashes = GroupArrays.longs(arguments, 1);
    for (int row = 0; row < arguments.size(); row++) {
      long hash = hashes[row];
      int value = Long.numberOfLeadingZeros(hash << indexBits | 1L << (indexBits - 1)) + 1;
      raise(groups[row], (int) (hash >>> (Long.SIZE - indexBits)), value);
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    ArrayVector arrays = (ArrayVector) states.column(0);
    long[] entries = ((LongVector) arrays.elements()).values();
    for (int row = 0; row < states.size(); row++) {
      for (int i = 0; i < arrays.lengths()[row]; i++) {
        int entry = (int) entries[arrays.starts()[row] + i];
        raise(groups[row], entry >>> VALUE_BITS, entry & VALUE_MASK);
      }
    }
  }

  @Override
  public List<Vector> states(int from, int count) {
    ArrayVector.Builder states = new ArrayVector.Builder(DataType.INT, count);
    for (int group = from; group < from + count; group++) {
      for (int entry : entries(group)) {
        ((LongVector.Builder) states.elements()).appendLong(entry);
      }
      states.endArray();
    }
    return List.of(states.build());
  }

  @Override
  public Vector results(int from, int count) {
    long[] estimates = new long[count];
    for (int i = 0; i < count; i++) {
      int[] entries = entries(from + i);
      int zeros = (1 << indexBits) - entries.length;
      double powers = zeros;
      for (int entry : entries) {
        powers += Math.scalb(1.0, -(entry & VALUE_MASK));
      }
      estimates[i] = Math.round(CardinalityEstimate.of(indexBits, zeros, powers));
    }
    return new LongVector(count, null, estimates);
  }

  @Override
  public long sizeInBytes() {
    return bytes + (long) GROUP_BYTES * listed.length;
  }

  private void raise(int group, int index, int value) {
    byte[] all = registers[group];
    if (all != null) {
      all[index] = (byte) Math.max(all[index], value);
      return;
    }
    int[] entries = entries(group);
    int entry = index << VALUE_BITS | value;
    for (int i = 0; i < entries.length; i++) {
      if (entries[i] >>> VALUE_BITS == index) {
        entries[i] = Math.max(entries[i], entry);
        return;
      }
    }
    listed[group] = Arrays.copyOf(entries, entries.length + 1);
    listed[group][entries.length] = entry;
    bytes += Integer.BYTES;
    if (entries.length == MAX_LISTED) {
      registers[group] = new byte[1 << indexBits];
      bytes += registers[group].length;
      for (int moved : listed[group]) {
        registers[group][moved >>> VALUE_BITS] = (byte) (moved & VALUE_MASK);
      }
    }
  }

  private int[] entries(int group) {
    byte[] all = registers[group];
    if (all == null) {
      return listed[group] == null ? new int[0] : listed[group];
    }
    int[] entries = new int[all.length];
    int count = 0;
    for (int index = 0; index < all.length; index++) {
      entries[count] = index << VALUE_BITS | all[index];
      count += Integer.signum(all[index]);
    }
    return Arrays.copyOf(entries, count);
  }
}

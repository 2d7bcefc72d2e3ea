package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.operator.hash.KeyTable;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.ArrayElements;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Each group's distinct values in the order they came, for collect_set. With a second state column,
 * also how often each came, for the functions that extend it.
 */
class DistinctValues implements Accumulator {
  private final boolean counted;
  private final KeyTable entries;
  private final GroupLists lists = new GroupLists();
  private long[] frequencies = {};

  DistinctValues(AggregateFunction function) {
    counted = function.stateTypes().size() == 2;
    entries = new KeyTable(List.of(DataType.INT, function.argumentTypes().get(0)));
  }

  static BoundAggregate bind(AggregateBinding call) {
    DataType set = DataType.array(call.expectCount(1, 1).expectOrderable(0).type(0));
    return call.read(call.arguments().get(0)).returning(set, set);
  }

  /** Binds a function that needs the frequencies of values of a type. */
  static BoundAggregate counted(AggregateBinding call, DataType type, DataType resultType) {
    return call.returning(resultType, DataType.array(type), DataType.array(DataType.BIGINT));
  }

  @Override
  public final void ensureGroups(int groupCount) {
    lists.ensureGroups(groupCount);
  }

  /** A second argument is the value's frequency. */
  @Override
  public final void update(int[] groups, Batch arguments) {
    int size = arguments.size();
    long[] groupKeys = new long[size];
    for (int row = 0; row < size; row++) {
      groupKeys[row] = groups[row];
    }
    int[] ids = new int[size];
    entries.add(Batch.of(size, new LongVector(size, null, groupKeys), arguments.column(0)), ids);
    for (int row = 0; row < size; row++) {
      if (ids[row] == lists.entryCount()) {
        lists.add(groups[row]);
      }
    }
    if (counted) {
      count(ids, arguments.width() == 2 ? GroupArrays.longs(arguments, 1) : null);
    }
  }

  @Override
  public final void merge(int[] groups, Batch states) {
    ArrayElements values = new ArrayElements((ArrayVector) states.column(0), false);
    ArrayElements counts =
        new ArrayElements((ArrayVector) states.column(states.width() - 1), false);
    while (values.advance()) {
      int size = values.count();
      update(
          Rows.pick(groups, values.rows(), size),
          counted && counts.advance()
              ? Batch.of(size, values.elements(), counts.elements())
              : Batch.of(size, values.elements()));
    }
  }

  @Override
  public final List<Vector> states(int from, int count) {
    GroupLists.Listing listing = lists.list(from, count);
    int[] ids = listing.entries();
    Vector values = listing.arrays(entries.keys(ids, ids.length).column(1));
    if (!counted) {
      return List.of(values);
    }
    Vector counts = new LongVector(entries.size(), null, frequencies).take(ids, ids.length);
    return List.of(values, listing.arrays(counts));
  }

  @Override
  public Vector results(int from, int count) {
    return states(from, count).get(0);
  }

  @Override
  public final long sizeInBytes() {
    return entries.sizeInBytes() + lists.sizeInBytes() + (long) Long.BYTES * frequencies.length;
  }

  private void count(int[] ids, long @Nullable [] weights) {
    frequencies = GroupArrays.grow(frequencies, entries.size());
    for (int row = 0; row < ids.length; row++) {
      long weight = weights == null ? 1 : weights[row];
      if (weight < 0) {
        throw new UserException("the frequency of a percentile's value is negative: " + weight);
      }
      frequencies[ids[row]] += weight;
    }
  }
}

package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;

/**
 * The running state of one aggregate function for many groups, numbered from 0.
 *
 * <p>Calls may come in any order: reading states or results changes nothing, and what was read is
 * not changed by later calls. {@link Aggregates#accumulator} makes one.
 */
public interface Accumulator {
  /** Makes room for the groups below this number. New groups have seen no row. */
  void ensureGroups(int groupCount);

  /** Adds each row of the function's arguments to the group that {@code groups[row]} names. */
  void update(int[] groups, Batch arguments);

  /** Adds all rows to one group. */
  default void update(int group, Batch arguments) {
    int[] groups = new int[arguments.size()];
    Arrays.fill(groups, group);
    update(groups, arguments);
  }

  /** Adds each row of {@link #states}, as if its rows came after those that the group has seen. */
  void merge(int[] groups, Batch states);

  /** The states of consecutive groups, in the function's state types. */
  List<Vector> states(int from, int count);

  /** The function's values for consecutive groups. */
  Vector results(int from, int count);

  /** Roughly the memory held. */
  long sizeInBytes();
}

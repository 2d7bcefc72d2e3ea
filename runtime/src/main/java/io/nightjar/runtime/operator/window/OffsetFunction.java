package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.plan.WindowCall;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code lag}, {@code lead} and {@code nth_value}: the value of another row. */
final class OffsetFunction implements PageFunction {
  private final WindowCall call;
  private final Frames frames;
  private final PagedRows.Reader values;
  private final boolean inFrame;
  // From the frame's first row, or else from the current row.
  private final long distance;
  private final @Nullable PresentRows present;

  OffsetFunction(WindowCall call, Frames frames, PagedRows rows) {
    this.call = call;
    this.frames = frames;
    List<Integer> valueColumn = call.arguments().subList(0, 1);
    values = rows.reader(valueColumn);
    AggregateFunction function = call.function();
    long count = WindowFunctions.count(function);
    inFrame = function.name().equals("nth_value");
    distance = inFrame ? count - 1 : function.name().equals("lag") ? -count : count;
    present =
        WindowFunctions.ignoresNulls(function) && count != 0
            ? new PresentRows(rows.reader(valueColumn), rows.reader(valueColumn), rows.size())
            : null;
  }

  @Override
  public Vector evaluate(Page page) throws IOException {
    Ranges reach = inFrame ? frames.next(page) : page.partitions();
    int size = page.size();
    int[] sources = new int[size];
    boolean[] missing = new boolean[size];
    for (int i = 0; i < size; i++) {
      int row = page.firstRow() + i;
      long source = find(inFrame ? reach.starts()[i] : row);
      missing[i] = source < reach.starts()[i] || source >= reach.ends()[i];
      // Any row will do for a missing value; a near one keeps the reader on its page.
      sources[i] = !missing[i] ? (int) source : i > 0 ? sources[i - 1] : row;
    }
    Vector found = values.take(sources, size).column(0);
    return call.arguments().size() > 1
        ? withDefaults(found, missing, page.rows().column(call.arguments().get(1)))
        : withNulls(found, missing);
  }

  private long find(int from) throws IOException {
    if (present == null) {
      return from + distance;
    }
    // Going forward, the current row is not among those counted, whether or not it is NULL.
    return inFrame || distance < 0
        ? present.find(from, distance)
        : present.find(from + 1, distance - 1);
  }

  private static Vector withNulls(Vector found, boolean[] missing) {
    boolean[] nulls = found.nulls();
    for (int i = 0; nulls != null && i < missing.length; i++) {
      missing[i] |= nulls[i];
    }
    return found.withNulls(missing);
  }

  private Vector withDefaults(Vector found, boolean[] missing, Vector defaults) {
    int size = missing.length;
    VectorBuilder both = VectorBuilder.create(call.function().resultType(), 2 * size);
    both.appendRange(found, 0, size);
    both.appendRange(defaults, 0, size);
    int[] chosen = new int[size];
    for (int i = 0; i < size; i++) {
      chosen[i] = missing[i] ? size + i : i;
    }
    return both.build().take(chosen, size);
  }
}

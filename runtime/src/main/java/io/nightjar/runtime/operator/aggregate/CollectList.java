package io.nightjar.runtime.operator.aggregate;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.plan.AggregateFunction;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.ArrayElements;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** collect_list, and listagg, which joins the list. */
final class CollectList implements Accumulator {
  private final GroupLists lists = new GroupLists();
  private final VectorBuilder values;
  private final @Nullable Bytes delimiter;

  CollectList(AggregateFunction function) {
    values = VectorBuilder.create(function.argumentTypes().get(0), 0);
    delimiter = function.options().isEmpty() ? null : (Bytes) function.options().get(0).value();
  }

  static BoundAggregate bind(AggregateBinding call) {
    if (call.name().equals("collect_list")) {
      DataType list = DataType.array(call.expectCount(1, 1).type(0));
      return call.read(call.arguments().get(0)).returning(list, list);
    }
    DataType given = call.expectCount(1, 2).type(0);
    if (given.isNested()) {
      throw call.wrongType(0, "a string or binary");
    }
    DataType type = given.equals(DataType.BINARY) ? given : DataType.STRING;
    Object delimiter = call.arguments().size() == 2 ? call.constant(1, type).value() : null;
    call.option(new Expr.Literal(delimiter == null ? Bytes.EMPTY : delimiter, type));
    return call.read(call.cast(0, type)).returning(type, DataType.array(type));
  }

  @Override
  public void ensureGroups(int groupCount) {
    lists.ensureGroups(groupCount);
  }

  @Override
  public void update(int[] groups, Batch arguments) {
    values.appendRange(arguments.column(0), 0, arguments.size());
    for (int row = 0; row < arguments.size(); row++) {
      lists.add(groups[row]);
    }
  }

  @Override
  public void merge(int[] groups, Batch states) {
    ArrayElements cursor = new ArrayElements((ArrayVector) states.column(0), false);
    while (cursor.advance()) {
      update(
          Rows.pick(groups, cursor.rows(), cursor.count()),
          Batch.of(cursor.count(), cursor.elements()));
    }
  }

  @Override
  public List<Vector> states(int from, int count) {
    return List.of(arrays(from, count));
  }

  @Override
  public Vector results(int from, int count) {
    ArrayVector arrays = arrays(from, count);
    return delimiter == null ? arrays : join(arrays, delimiter);
  }

  @Override
  public long sizeInBytes() {
    return lists.sizeInBytes() + 2 * values.sizeInBytes();
  }

  private ArrayVector arrays(int from, int count) {
    GroupLists.Listing listing = lists.list(from, count);
    return listing.arrays(values.build().take(listing.entries(), listing.entries().length));
  }

  private static Vector join(ArrayVector arrays, Bytes delimiter) {
    BytesVector parts = (BytesVector) arrays.elements();
    VectorBuilder joined = new BytesVector.Builder(arrays.size());
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int row = 0; row < arrays.size(); row++) {
      text.reset();
      int start = arrays.starts()[row];
      for (int part = start; part < start + arrays.lengths()[row]; part++) {
        text.write(delimiter.data(), delimiter.start(), part == start ? 0 : delimiter.length());
        text.write(parts.data(), parts.starts()[part], parts.lengths()[part]);
      }
      joined.append(arrays.lengths()[row] == 0 ? null : Bytes.of(text.toByteArray()));
    }
    return joined.build();
  }
}

package io.nightjar.runtime.function.collection;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.Arguments;
import io.nightjar.runtime.function.kernel.Nulls;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.ValueOrder;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that look into arrays and maps without copying them. */
public final class Accessors {
  private static final int ABSENT = -1;

  private Accessors() {}

  @Define(
      value = {"size|cardinality(array<T>): int", "size(map<K, V>): int"},
      doc = "The number of elements or entries; for NULL, NULL in ANSI mode and otherwise -1.")
  static Vector size(Arguments arguments) {
    Vector sizes = arraySize(arguments);
    return arguments.site().session().ansi() ? sizes : sizes.withNulls(null);
  }

  @Define(value = "array_size(array<T>): int", doc = "The number of elements.")
  static Vector arraySize(Arguments arguments) {
    ArrayVector arrays = arguments.array(0);
    long[] sizes = new long[arrays.size()];
    for (int row = 0; row < sizes.length; row++) {
      sizes[row] = arrays.isNull(row) ? -1 : arrays.lengths()[row];
    }
    return new LongVector(sizes.length, arrays.nulls(), sizes);
  }

  @Define("$subscript(struct, string)")
  static Expr fieldByName(Invocation call) {
    List<Field> fields = call.type(0).fields();
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equalsIgnoreCase(call.constantText(1))) {
        return new Expr.Call(
            Forms.FIELD, List.of(call.argument(0), Literal.ofInt(i)), fields.get(i).type());
      }
    }
    throw new UserException("there is no field '" + call.constantText(1) + "' in " + call.type(0));
  }

  @Define(
      value = "$subscript(array<T>, int): T",
      lenient = "get",
      doc = "The element at an index from 0; NULL if there is none.")
  static Vector atIndex(Arguments arguments) {
    return element(arguments, false);
  }

  @Define(
      value = "element_at(array<T>, int): T",
      lenient = "try_element_at",
      doc = "The element at a place from 1, or from -1 at the end; or a map's value for a key.")
  static Vector atPlace(Arguments arguments) {
    return element(arguments, true);
  }

  private static Vector element(Arguments arguments, boolean fromOne) {
    ArrayVector arrays = arguments.array(0);
    long[] indexes = arguments.longs(1);
    boolean[] skipped = arguments.nulls();
    int[] positions = new int[arguments.size()];
    Arrays.fill(positions, ABSENT);
    for (int row = 0; row < positions.length; row++) {
      if (skipped == null || !skipped[row]) {
        int length = arrays.lengths()[row];
        long index = fromOne ? indexOfPlace(indexes[row], length) : indexes[row];
        if (index >= 0 && index < length) {
          positions[row] = arrays.starts()[row] + (int) index;
        } else {
          arguments.reject("index out of bounds", row);
        }
      }
    }
    return pick(arguments, arrays.elements(), positions);
  }

  /** The index of a place that counts from 1, or from -1 at the end. */
  static long indexOfPlace(long place, int length) {
    if (place == 0) {
      throw new UserException("0 is not a place in an array: count from 1, or from -1 at the end");
    }
    return place > 0 ? place - 1 : length + place;
  }

  /** The key is converted rather than the map, where that loses nothing. */
  @Define({"$subscript(map<K, V>, any)", "element_at(map<K, V>, any)"})
  static @Nullable Expr keyRule(Invocation call) {
    DataType key = call.type(0).keyType();
    boolean converts =
        Casts.isLossless(call.type(1), key)
            || (!call.type(1).isNested() && key.kind() == Kind.STRING);
    return converts
        ? call.returning(
            call.type(0).valueType(), call.argument(0), call.cast(call.argument(1), key))
        : null;
  }

  @Define({"$subscript(map<K, V>, K): V", "element_at(map<K, V>, K): V"})
  static Vector valueOfKey(Arguments arguments) {
    List<Vector> entries = ((StructVector) arguments.array(0).elements()).fields();
    return pick(arguments, entries.get(1), find(arguments, entries.get(0)));
  }

  /** Where each row's second argument first occurs among its part of the candidates. */
  private static int[] find(Arguments arguments, Vector candidates) {
    ArrayVector arrays = arguments.array(0);
    Vector sought = arguments.vector(1);
    int[] positions = new int[arguments.size()];
    for (int row = 0; row < positions.length; row++) {
      int at = arrays.starts()[row];
      int end = arrays.isNull(row) || sought.isNull(row) ? at : at + arrays.lengths()[row];
      while (at < end && !ValueOrder.equal(candidates, at, sought, row)) {
        at++;
      }
      positions[row] = at < end ? at : ABSENT;
    }
    return positions;
  }

  private static Vector pick(Arguments arguments, Vector values, int[] positions) {
    if (values.size() == 0) {
      return Vector.repeat(arguments.site().type(), null, positions.length);
    }
    boolean[] absent = new boolean[positions.length];
    for (int row = 0; row < positions.length; row++) {
      absent[row] = positions[row] == ABSENT;
      positions[row] = Math.max(positions[row], 0);
    }
    return Nulls.add(values.take(positions, positions.length), absent);
  }

  @Define(
      value = "array_contains(array<T>, T): boolean",
      doc = "Whether an array holds a value; NULL if it does not but holds a NULL.")
  static Vector contains(Arguments arguments) {
    ArrayVector arrays = arguments.array(0);
    Vector found = found(arguments, arrays.elements());
    if (arrays.elements().nulls() == null) {
      return found;
    }
    boolean[] unknown = new boolean[arguments.size()];
    for (int row = 0; row < unknown.length; row++) {
      int length =
          found.isNull(row) || ((LongVector) found).values()[row] != 0 ? 0 : arrays.lengths()[row];
      for (int i = 0; i < length; i++) {
        unknown[row] |= arrays.elements().isNull(arrays.starts()[row] + i);
      }
    }
    return Nulls.add(found, unknown);
  }

  @Define(value = "map_contains_key(map<K, V>, K): boolean", doc = "Whether a map has a key.")
  static Vector containsKey(Arguments arguments) {
    return found(arguments, field(arguments.array(0), 0).elements());
  }

  private static Vector found(Arguments arguments, Vector candidates) {
    int[] positions = find(arguments, candidates);
    long[] found = new long[positions.length];
    Arrays.setAll(found, row -> positions[row] == ABSENT ? 0 : 1);
    return new LongVector(found.length, arguments.nulls(), found);
  }

  @Define(
      value = "array_position(array<T>, T): bigint",
      doc = "The place of a value's first occurrence, from 1; 0 if there is none.")
  static Vector position(Arguments arguments) {
    ArrayVector arrays = arguments.array(0);
    int[] positions = find(arguments, arrays.elements());
    long[] places = new long[positions.length];
    Arrays.setAll(
        places, row -> positions[row] == ABSENT ? 0 : positions[row] + 1L - arrays.starts()[row]);
    return new LongVector(places.length, arguments.nulls(), places);
  }

  @Define(value = "map_keys(map<K, V>): array<K>", doc = "The keys of a map.")
  static Vector keys(Arguments arguments) {
    return field(arguments.array(0), 0);
  }

  @Define(value = "map_values(map<K, V>): array<V>", doc = "The values of a map.")
  static Vector values(Arguments arguments) {
    return field(arguments.array(0), 1);
  }

  private static ArrayVector field(ArrayVector maps, int index) {
    return new ArrayVector(
        maps.size(),
        maps.nulls(),
        ((StructVector) maps.elements()).fields().get(index),
        maps.starts(),
        maps.lengths());
  }

  @Define(
      value = "map_entries(map<K, V>)",
      doc = "The entries of a map, as an array of structs of key and value.")
  static Expr entriesRule(Invocation call) {
    return call.returning(DataType.array(call.type(0).elementType()));
  }

  @Define(value = "map_entries(any)", internal = true)
  static Vector entries(Arguments arguments) {
    return arguments.vector(0);
  }
}

package io.nightjar.runtime.function.collection;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.Arguments;
import io.nightjar.runtime.function.kernel.Elements;
import io.nightjar.runtime.function.kernel.Nulls;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Functions that take a lambda. It is evaluated once for all the elements of a batch. */
public final class HigherOrder {
  private HigherOrder() {}

  @Define(
      value = "transform(array<T>, lambda<T, int, U>): array<U>",
      doc = "Applies a function to each element and, if it asks, its index.")
  static Vector transform(Arguments arguments) {
    Elements elements = new Elements(arguments.array(0));
    return elements.with(applyToElements(arguments, elements));
  }

  @Define(
      value = "filter(array<T>, lambda<T, int, boolean>): array<T>",
      doc = "The elements for which a condition is true.")
  static Vector filter(Arguments arguments) {
    Elements elements = new Elements(arguments.array(0));
    return keep(elements, applyToElements(arguments, elements));
  }

  @Define(
      value = "exists(array<T>, lambda<T, boolean>): boolean",
      doc = "Whether a condition is true for some element.")
  static Vector exists(Arguments arguments) {
    return quantify(arguments, 1);
  }

  @Define(
      value = "forall(array<T>, lambda<T, boolean>): boolean",
      doc = "Whether a condition is true for every element.")
  static Vector forAll(Arguments arguments) {
    return quantify(arguments, 0);
  }

  /** Goes place by place, so that elements after the deciding one are never looked at. */
  private static Vector quantify(Arguments arguments, long deciding) {
    ArrayVector arrays = arguments.array(0);
    long[] verdicts = new long[arguments.size()];
    boolean[] unknown = new boolean[arguments.size()];
    Arrays.fill(verdicts, 1 - deciding);
    int[] open = presentRows(arrays);
    for (int index = 0; open.length > 0; index++) {
      int place = index;
      open =
          Arrays.stream(open)
              .filter(row -> verdicts[row] != deciding && arrays.lengths()[row] > place)
              .toArray();
      LongVector tests = (LongVector) arguments.apply(1, open, elementsAt(arrays, open, index));
      for (int i = 0; i < open.length; i++) {
        boolean decides = !tests.isNull(i) && tests.values()[i] == deciding;
        unknown[open[i]] = !decides && (unknown[open[i]] || tests.isNull(i));
        verdicts[open[i]] = decides ? deciding : 1 - deciding;
      }
    }
    return Nulls.add(new LongVector(verdicts.length, unknown, verdicts), arrays.nulls());
  }

  @Define(
      value = {
        "aggregate|reduce(array<T>, A, lambda<A, T, any>)",
        "aggregate(array<T>, A, lambda<A, T, any>, lambda<A, any>)"
      },
      doc =
          "Folds the elements into a start value, then applies a finishing function if there is one.")
  static Expr aggregateRule(Invocation call) {
    DataType state = call.type(1);
    if (!state.equals(Coercions.wider(state, call.type(2), true))) {
      throw new UserException(
          "the function of %s gives %s, but its start value is %s: cast the start value"
              .formatted(call.name(), call.type(2), state));
    }
    List<Expr> arguments = new ArrayList<>(call.arguments());
    arguments.set(2, call.cast(call.argument(2), state));
    return new Expr.Call(call.name(), arguments, call.count() == 3 ? state : call.type(3));
  }

  @Define(value = "aggregate(any...)", internal = true)
  static Vector aggregate(Arguments arguments) {
    ArrayVector arrays = arguments.array(0);
    VectorBuilder finished = VectorBuilder.create(arguments.site().type(1), arguments.size());
    int[] positions = new int[arguments.size()];
    int[] present = presentRows(arrays);
    int[] open = present;
    Vector states = arguments.vector(1).take(open, open.length);
    for (int index = 0; open.length > 0; index++) {
      int[] going = new int[open.length];
      int[] rows = new int[open.length];
      int count = 0;
      for (int i = 0; i < open.length; i++) {
        if (arrays.lengths()[open[i]] > index) {
          going[count] = i;
          rows[count++] = open[i];
        } else {
          positions[open[i]] = finished.size();
          finished.appendRange(states, i, 1);
        }
      }
      open = Arrays.copyOf(rows, count);
      states = arguments.apply(2, open, states.take(going, count), elementsAt(arrays, open, index));
    }
    if (present.length == 0) {
      return Vector.repeat(arguments.site().type(), null, arguments.size());
    }
    Vector results = finished.build();
    if (arguments.count() > 3) {
      int[] owners = new int[present.length];
      Arrays.stream(present).forEach(row -> owners[positions[row]] = row);
      results = arguments.apply(3, owners, results);
    }
    return Nulls.add(results.take(positions, positions.length), arrays.nulls());
  }

  @Define("array_sort(array<T>, lambda<T, T, int>): array<T>")
  static Vector sort(Arguments arguments) {
    Elements elements = new Elements(arguments.array(0));
    int[] rows = elements.rows();
    List<Integer> order = new ArrayList<>(IntStream.range(0, rows.length).boxed().toList());
    try {
      order.sort(
          (left, right) ->
              rows[left] != rows[right]
                  ? Integer.compare(rows[left], rows[right])
                  : compare(arguments, elements, left, right));
    } catch (IllegalArgumentException inconsistent) {
      throw new UserException(
          "the comparator of array_sort contradicts itself: it must define an order", inconsistent);
    }
    return elements.with(
        elements.values().take(order.stream().mapToInt(Integer::intValue).toArray(), rows.length));
  }

  private static int compare(Arguments arguments, Elements elements, int left, int right) {
    Vector values = elements.values();
    Object order =
        arguments
            .apply(
                1,
                new int[] {elements.rows()[left]},
                values.take(new int[] {left}, 1),
                values.take(new int[] {right}, 1))
            .get(0);
    if (order == null) {
      throw new UserException(
          "the comparator of array_sort gave NULL: it must give a number for every pair");
    }
    return Long.signum((Long) order);
  }

  @Define(
      value = "zip_with(array<T>, array<U>, lambda<T, U, R>)",
      doc = "Applies a function to the elements at each place of two arrays, filled up with NULLs.")
  static Expr zipWithRule(Invocation call) {
    return call.returning(
        DataType.array(call.type(2)),
        call.call("arrays_zip", call.argument(0), call.argument(1)),
        call.argument(2));
  }

  @Define(value = "zip_with(any, any)", internal = true)
  static Vector zipWith(Arguments arguments) {
    Elements pairs = new Elements(arguments.array(0));
    return pairs.with(applyToEntries(arguments, pairs));
  }

  @Define(
      value = "map_filter(map<K, V>, lambda<K, V, boolean>): map<K, V>",
      doc = "The entries for which a condition is true.")
  static Vector filterMap(Arguments arguments) {
    Elements entries = new Elements(arguments.array(0));
    return keep(entries, applyToEntries(arguments, entries));
  }

  @Define(
      value = "transform_values(map<K, V>, lambda<K, V, U>): map<K, U>",
      doc = "Replaces each value by a function of its entry.")
  static Vector transformValues(Arguments arguments) {
    Elements entries = new Elements(arguments.array(0));
    return withEntries(entries, entries.field(0), applyToEntries(arguments, entries));
  }

  @Define(
      value = "transform_keys(map<K, V>, lambda<K, V, U>)",
      doc = "Replaces each key by a function of its entry.")
  static Expr transformKeysRule(Invocation call) {
    return call.call(
        "map_concat", call.returning(DataType.map(call.type(1), call.type(0).valueType())));
  }

  /** The keys are checked by the call that the rule puts around this one. */
  @Define(value = "transform_keys(any, any)", internal = true)
  static Vector transformKeys(Arguments arguments) {
    Elements entries = new Elements(arguments.array(0));
    return withEntries(entries, applyToEntries(arguments, entries), entries.field(1));
  }

  @Define(
      value = "map_zip_with(map<K, V>, map<K, U>, lambda<K, V, U, R>)",
      doc = "Applies a function to each key of either map and its two values.")
  static Expr mapZipWithRule(Invocation call) {
    DataType key = call.type(0).keyType();
    DataType pair =
        DataType.struct(
            List.of(
                new Field("left", call.type(0).valueType()),
                new Field("right", call.type(1).valueType())));
    return call.returning(
        DataType.map(key, call.type(2)),
        new Expr.Call("$map_pairs", call.arguments().subList(0, 2), DataType.map(key, pair)),
        call.argument(2));
  }

  @Define(value = "map_zip_with(any, any)", internal = true)
  static Vector mapZipWith(Arguments arguments) {
    Elements entries = new Elements(arguments.array(0));
    List<Vector> pair = ((StructVector) entries.field(1)).fields();
    return withEntries(
        entries,
        entries.field(0),
        arguments.apply(1, entries.rows(), entries.field(0), pair.get(0), pair.get(1)));
  }

  private static Vector applyToElements(Arguments arguments, Elements elements) {
    return arguments.apply(1, elements.rows(), elements.values(), elements.indexes());
  }

  private static Vector applyToEntries(Arguments arguments, Elements entries) {
    return arguments.apply(1, entries.rows(), entries.field(0), entries.field(1));
  }

  private static Vector withEntries(Elements entries, Vector keys, Vector values) {
    return entries.with(new StructVector(keys.size(), null, List.of(keys, values)));
  }

  private static Vector keep(Elements elements, Vector conditions) {
    long[] truths = ((LongVector) conditions).values();
    return elements.keeping(i -> !conditions.isNull(i) && truths[i] != 0);
  }

  private static int[] presentRows(Vector vector) {
    return IntStream.range(0, vector.size()).filter(row -> !vector.isNull(row)).toArray();
  }

  private static Vector elementsAt(ArrayVector arrays, int[] rows, int index) {
    int[] positions = new int[rows.length];
    Arrays.setAll(positions, i -> arrays.starts()[rows[i]] + index);
    return arrays.elements().take(positions, positions.length);
  }
}

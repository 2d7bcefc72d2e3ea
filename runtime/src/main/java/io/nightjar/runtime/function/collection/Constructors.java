package io.nightjar.runtime.function.collection;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.Arguments;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.function.kernel.Elements;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.Timestamps;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.runtime.vector.VectorBuilder;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that make arrays, maps and structs. */
public final class Constructors {
  private Constructors() {}

  @Define(value = "array(T...): array<T>", doc = "An array of the arguments.")
  static Vector array(Arguments arguments) {
    int count = arguments.count();
    int size = arguments.size();
    VectorBuilder columns =
        VectorBuilder.create(
            arguments.site().type().elementType(), Elements.checkedCount((long) count * size));
    for (Vector column : arguments.vectors()) {
      columns.appendRange(column, 0, size);
    }
    int[] positions = new int[count * size];
    int[] starts = new int[size];
    int[] lengths = new int[size];
    for (int row = 0; row < size; row++) {
      starts[row] = row * count;
      lengths[row] = count;
      for (int i = 0; i < count; i++) {
        positions[row * count + i] = i * size + row;
      }
    }
    return new ArrayVector(
        size, null, columns.build().take(positions, positions.length), starts, lengths);
  }

  @Define(
      value = "named_struct(any...)",
      doc = "A struct from pairs of a constant name and a value.")
  static Expr structRule(Invocation call) {
    requirePairs(call, "name");
    List<Field> fields = new ArrayList<>();
    List<Expr> values = new ArrayList<>();
    for (int i = 0; i < call.count(); i += 2) {
      fields.add(new Field(call.constantText(i), call.type(i + 1)));
      values.add(call.argument(i + 1));
    }
    return new Expr.Call("$struct", values, DataType.struct(fields));
  }

  @Define(value = "$struct(any...)", internal = true)
  static Vector struct(Arguments arguments) {
    return new StructVector(arguments.size(), null, arguments.vectors());
  }

  @Define(value = "map(any...)", doc = "A map from pairs of key and value.")
  static Expr mapRule(Invocation call) {
    requirePairs(call, "key");
    List<List<Expr>> halves = List.of(new ArrayList<>(), new ArrayList<>());
    for (int i = 0; i < call.count(); i++) {
      halves.get(i % 2).add(call.argument(i));
    }
    return call.call(
        "map_from_arrays",
        Functions.call("array", halves.get(0), call.session()),
        Functions.call("array", halves.get(1), call.session()));
  }

  private static void requirePairs(Invocation call, String first) {
    if (call.count() % 2 != 0) {
      throw new UserException(
          "%s takes pairs of %s and value, but was given %d arguments"
              .formatted(call.name(), first, call.count()));
    }
  }

  @Define(value = "array_repeat(T?, int): array<T>", doc = "An array of one value, n times over.")
  static List<?> repeat(@Nullable Object value, int times) {
    return Collections.nCopies(Elements.checkedCount(Math.max(times, 0)), value);
  }

  @Define(
      value = {"sequence(T, T)", "sequence(T, T, any)"},
      doc =
          "The integers, dates or timestamps from a start to a stop, by a step of 1, one day or as given.")
  static @Nullable Expr sequenceRule(Invocation call) {
    boolean dated = Coercions.isDateTime(call.type(0));
    DataType type =
        dated
            ? call.type(0)
            : Coercions.commonType(Exprs.types(call.arguments())).orElse(DataType.NULL);
    if (dated ? call.count() == 3 && !call.type(2).isInterval() : !type.isIntegral()) {
      return null;
    }
    List<Expr> arguments = new ArrayList<>(call.arguments());
    arguments.replaceAll(argument -> dated ? argument : call.cast(argument, type));
    return new Expr.Call(call.name(), arguments, DataType.array(type));
  }

  @Define(value = "sequence(any, any, any...)", internal = true)
  static List<Long> sequence(CallSite site, long start, long stop, Object... given) {
    DataType type = site.type(0);
    long unit = type.isIntegral() ? 1 : Timestamps.DAY;
    long step = given.length > 0 ? (Long) given[0] : stop >= start ? unit : -unit;
    if (start != stop && Long.signum(step) != Long.compare(stop, start)) {
      throw new UserException("the step of sequence must lead from its start to its stop");
    }
    boolean months = given.length > 0 && site.type(2).kind() == Kind.YEAR_MONTH_INTERVAL;
    boolean date = type.kind() == Kind.DATE;
    long first = date ? Math.multiplyExact(start, Timestamps.DAY) : start;
    long last = date ? Math.multiplyExact(stop, Timestamps.DAY) : stop;
    double stride = (double) step * (months ? 28.0 * (double) Timestamps.DAY : 1);
    Elements.checkedCount((long) (((double) last - (double) first) / stride));
    ZoneId zone = date || type.isIntegral() ? ZoneOffset.UTC : site.clockZone();
    List<Long> values = new ArrayList<>();
    long value = first;
    while (step > 0 ? value <= last : value >= last) {
      values.add(date ? Math.floorDiv(value, Timestamps.DAY) : value);
      if (value == last) {
        break;
      }
      try {
        long offset = Math.multiplyExact(step, values.size());
        value =
            months
                ? Timestamps.plusMonths(first, offset, zone)
                : step % Timestamps.DAY == 0
                    ? Timestamps.plus(first, offset, zone)
                    : Math.addExact(value, step);
      } catch (ArithmeticException pastEveryStop) {
        break;
      }
    }
    return values;
  }
}

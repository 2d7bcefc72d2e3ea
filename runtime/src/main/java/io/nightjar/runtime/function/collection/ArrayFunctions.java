package io.nightjar.runtime.function.collection;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.Elements;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.ValueOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Functions that make arrays from arrays. */
public final class ArrayFunctions {
  private ArrayFunctions() {}

  @Define(
      value = "sort_array(array<T>, boolean=true): array<T>",
      doc = "Sorts ascending with NULLs first or, if told false, descending with NULLs last.")
  static List<?> sort(List<?> items, boolean ascending) {
    List<?> sorted = new ArrayList<>(items);
    sorted.sort(
        (left, right) ->
            ascending
                ? ValueOrder.compareBoxed(left, right)
                : ValueOrder.compareBoxed(right, left));
    return sorted;
  }

  @Define(
      value = "array_sort(array<T>): array<T>",
      doc =
          "Sorts ascending with NULLs last, or by a comparator that gives a negative, zero or positive number.")
  static List<?> sortNullsLast(List<?> items) {
    List<?> sorted = new ArrayList<>(items);
    sorted.sort(Comparator.nullsLast(ValueOrder::compareBoxed));
    return sorted;
  }

  @Define(value = "array_min(array<T>): T", doc = "The smallest element, skipping NULLs.")
  static @Nullable Object min(List<?> items) {
    return items.stream().filter(Objects::nonNull).min(ValueOrder::compareBoxed).orElse(null);
  }

  @Define(value = "array_max(array<T>): T", doc = "The largest element, skipping NULLs.")
  static @Nullable Object max(List<?> items) {
    return items.stream().filter(Objects::nonNull).max(ValueOrder::compareBoxed).orElse(null);
  }

  @Define(
      value = "array_distinct(array<T>): array<T>",
      doc = "The first occurrence of each element.")
  static List<?> distinct(List<?> items) {
    return except(items, List.of());
  }

  @Define(
      value = "array_union(array<T>, array<T>): array<T>",
      doc = "The distinct elements of both arrays.")
  static List<?> union(List<?> left, List<?> right) {
    return distinct(requireNonNull(flatten(List.of(left, right))));
  }

  @Define(
      value = "array_except(array<T>, array<T>): array<T>",
      doc = "The distinct elements of the first array that are not in the second.")
  static List<?> except(List<?> left, List<?> right) {
    return select(left, setOf(right)::add);
  }

  @Define(
      value = "array_intersect(array<T>, array<T>): array<T>",
      doc = "The distinct elements that are in both arrays.")
  static List<?> intersect(List<?> left, List<?> right) {
    return select(left, setOf(right)::remove);
  }

  @Define(
      value = "arrays_overlap(array<T>, array<T>): boolean",
      doc = "Whether the arrays share an element; NULL if only a NULL might be shared.")
  static @Nullable Long overlap(List<?> left, List<?> right) {
    if (!intersect(compact(left), right).isEmpty()) {
      return 1L;
    }
    return !left.isEmpty() && !right.isEmpty() && (left.contains(null) || right.contains(null))
        ? null
        : (Long) 0L;
  }

  @Define(
      value = "array_remove(array<T>, T): array<T>",
      doc = "The elements that do not equal a value.")
  static List<?> remove(List<?> items, Object value) {
    return select(items, item -> ValueOrder.compareBoxed(item, value) != 0);
  }

  @Define(value = "array_compact(array<T>): array<T>", doc = "The elements that are not NULL.")
  static List<?> compact(List<?> items) {
    return select(items, Objects::nonNull);
  }

  private static Set<Object> setOf(List<?> items) {
    Set<Object> set = new TreeSet<>(ValueOrder::compareBoxed);
    set.addAll(items);
    return set;
  }

  private static List<?> select(List<?> items, Predicate<Object> test) {
    List<Object> selected = new ArrayList<>();
    for (Object item : items) {
      if (test.test(item)) {
        selected.add(item);
      }
    }
    return selected;
  }

  @Define(value = "array_append(array<T>, T?): array<T>", doc = "Adds an element at the end.")
  static List<?> append(List<?> items, @Nullable Object value) {
    return insert(items, -1, value);
  }

  @Define(value = "array_prepend(array<T>, T?): array<T>", doc = "Adds an element at the start.")
  static List<?> prepend(List<?> items, @Nullable Object value) {
    return insert(items, 1, value);
  }

  @Define(
      value = "array_insert(array<T>, int, T?): array<T>",
      doc = "Puts an element at a place from 1, or from -1 at the end, filling any gap with NULLs.")
  static List<?> insert(List<?> items, int place, @Nullable Object value) {
    long index = Accessors.indexOfPlace(place, items.size() + 1);
    int gap = Elements.checkedCount(Math.max(0, Math.max(-index, index - items.size())));
    List<@Nullable Object> result = new ArrayList<>(items);
    result.addAll(index < 0 ? 0 : items.size(), Collections.nCopies(gap, null));
    result.add((int) Math.max(index, 0), value);
    return result;
  }

  @Define(
      value = "slice(array<T>, int, int): array<T>",
      doc = "At most n elements from a place, counted from 1 or from -1 at the end.")
  static List<?> slice(List<?> items, int place, int length) {
    long from = Accessors.indexOfPlace(place, items.size());
    if (length < 0) {
      throw new UserException("the length of a slice cannot be negative, but it is " + length);
    }
    return from < 0 || from >= items.size()
        ? List.of()
        : items.subList((int) from, (int) Math.min(items.size(), from + length));
  }

  @Define(
      value = "flatten(array<array<T>>): array<T>",
      doc = "Joins an array of arrays into one; NULL if any is NULL.")
  static @Nullable List<?> flatten(List<?> arrays) {
    List<Object> joined = new ArrayList<>();
    for (Object array : arrays) {
      if (array == null) {
        return null;
      }
      joined.addAll((List<?>) array);
    }
    return joined;
  }

  @Define(
      value = "arrays_zip(array<any>...)",
      doc = "An array of structs of the elements at each place, filled up with NULLs.")
  static Expr zipRule(Invocation call) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < call.count(); i++) {
      fields.add(new Field(String.valueOf(i), call.type(i).elementType()));
    }
    return call.returning(DataType.array(DataType.struct(fields)));
  }

  @Define(value = "arrays_zip(any...)", internal = true)
  static List<?> zip(Object... arrays) {
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (int field = 0; field < arrays.length; field++) {
      List<?> items = (List<?>) arrays[field];
      for (int i = 0; i < items.size(); i++) {
        if (i == rows.size()) {
          rows.add(new Object[arrays.length]);
        }
        rows.get(i)[field] = items.get(i);
      }
    }
    return rows.stream().map(Arrays::asList).toList();
  }
}

package io.nightjar.compiler.bind;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** List operations that the JDK lacks. */
final class Lists {
  private Lists() {}

  static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
    return Stream.<T>concat(first.stream(), second.stream()).toList();
  }

  static <T, R> List<R> map(List<T> list, Function<? super T, ? extends R> function) {
    // A loop, because binding recurses through here and a stream costs ten stack frames.
    List<R> mapped = new ArrayList<>(list.size());
    for (T element : list) {
      mapped.add(function.apply(element));
    }
    return mapped;
  }

  static <T> T last(List<T> list) {
    return list.get(list.size() - 1);
  }
}

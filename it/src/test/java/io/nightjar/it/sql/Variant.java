package io.nightjar.it.sql;

import com.google.common.collect.ImmutableList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Settings under which every query must give the same rows. */
enum Variant {
  /** Small inputs take the planner's single-task shortcuts. */
  DEFAULT(),
  /** Nothing is broadcast, and every exchange has three reducers. */
  SHUFFLED("nightjar.broadcast.max=0", "nightjar.task.slots=3"),
  /** Only the very smallest inputs are broadcast. */
  MIXED("nightjar.broadcast.max=200", "nightjar.task.slots=3");

  private final ImmutableList<String> settings;

  Variant(String... settings) {
    this.settings = ImmutableList.copyOf(settings);
  }

  List<String> arguments() {
    return settings.stream().flatMap(setting -> Stream.of("--conf", setting)).toList();
  }

  /** Each item under each variant, as the arguments of a parameterized test. */
  static Stream<Arguments> times(Stream<?> items) {
    return items.flatMap(
        item -> Arrays.stream(values()).map(variant -> Arguments.of(item, variant)));
  }
}

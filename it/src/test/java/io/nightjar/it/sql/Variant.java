package io.nightjar.it.sql;

import com.google.common.collect.ImmutableList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Settings under which every query must give the same rows. */
enum Variant {
  /** Small inputs take the planner's single-task shortcuts. */
  DEFAULT(),
  /** Nothing is broadcast, and every exchange has three reducers. */
  SHUFFLED("nightjar.broadcast.max=0", "nightjar.task.slots=3"),
  /** Only the very smallest inputs are broadcast, and operators spill early. */
  MIXED("nightjar.broadcast.max=200", "nightjar.task.slots=3", "nightjar.task.memory=512k"),
  /** Joins keep their written order, which only the smallest tables can afford. */
  UNOPTIMIZED("nightjar.optimizer=off");

  private final ImmutableList<String> settings;

  Variant(String... settings) {
    this.settings = ImmutableList.copyOf(settings);
  }

  List<String> arguments() {
    return settings.stream().flatMap(setting -> Stream.of("--conf", setting)).toList();
  }

  /** Each item under each optimized variant, as the arguments of a parameterized test. */
  static Stream<Arguments> times(Stream<?> items) {
    return times(items, List.of(DEFAULT, SHUFFLED, MIXED));
  }

  static Stream<Arguments> times(Stream<?> items, List<Variant> variants) {
    return items.flatMap(item -> variants.stream().map(variant -> Arguments.of(item, variant)));
  }
}

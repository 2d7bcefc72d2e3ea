package io.nightjar.compiler.ast;

import java.util.List;

/**
 * A GROUP BY clause. {@code a, b WITH ROLLUP} is {@code ROLLUP(a, b)}, and {@code GROUP BY ALL} is
 * one key with that name.
 *
 * @param declared the keys that Hive's {@code GROUP BY a, b GROUPING SETS (...)} lists first
 */
public record GroupBy(Position position, List<Expression> declared, List<Element> elements) {
  /** Something that stands for one or more grouping sets. */
  public sealed interface Element {}

  /** One set: a plain key, or keys in parentheses inside one of the other elements. */
  public record Keys(List<Expression> keys) implements Element {}

  /** Each prefix of the groups. */
  public record Rollup(List<Keys> groups) implements Element {}

  /** Each subset of the groups. */
  public record Cube(List<Keys> groups) implements Element {}

  /** The sets of each element in turn. */
  public record GroupingSets(List<Element> elements) implements Element {}
}

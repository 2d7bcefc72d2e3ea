package io.nightjar.runtime.function;

import java.util.Set;

/** The scalar functions and operators. */
public final class Functions {
  private static final Set<String> NONDETERMINISTIC =
      Set.of(
          "rand", "randn", "uuid", "shuffle", "monotonically_increasing_id", "spark_partition_id");

  private Functions() {}

  /** Whether a call by this name gives equal values for equal arguments. */
  public static boolean isDeterministic(String name) {
    return !NONDETERMINISTIC.contains(name);
  }
}

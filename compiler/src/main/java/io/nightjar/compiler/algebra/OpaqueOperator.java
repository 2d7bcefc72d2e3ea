package io.nightjar.compiler.algebra;

import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.function.Functions;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.plan.Strong;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.jspecify.annotations.Nullable;

/**
 * A function, constant or lambda whose meaning is Spark's and so is hidden from Calcite.
 *
 * <p>Calcite learns only whether it is deterministic and whether a NULL argument makes it NULL.
 */
final class OpaqueOperator extends SqlSpecialOperator {
  private static final Set<String> NULL_ON_NULL =
      Set.of(Forms.CAST, Forms.FIELD, "+", "-", "*", "/", "like", "rlike", "substring", "year");

  private final Object meaning;

  /**
   * The meaning is a function's name, a leaf expression, a lambda's parameters or a placeholder.
   */
  OpaqueOperator(Object meaning) {
    super(meaning instanceof String function ? function : "$value", SqlKind.OTHER_FUNCTION);
    this.meaning = meaning;
  }

  Object meaning() {
    return meaning;
  }

  @Override
  public boolean isDeterministic() {
    return !(meaning instanceof String function) || Functions.isDeterministic(function);
  }

  @Override
  public Supplier<Strong.Policy> getStrongPolicyInference() {
    boolean nullOnNull = meaning instanceof String function && NULL_ON_NULL.contains(function);
    return () -> nullOnNull ? Strong.Policy.ANY : Strong.Policy.AS_IS;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OpaqueOperator that && meaning.equals(that.meaning);
  }

  @Override
  public int hashCode() {
    return meaning.hashCode();
  }
}

package io.nightjar.runtime.function;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.value.Decimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** Which types convert to which without being asked, as in Spark. */
public final class Coercions {
  // Where an argument fits several overloads equally, the earlier type wins.
  private static final List<Kind> PREFERRED =
      List.of(Kind.INT, Kind.BIGINT, Kind.DOUBLE, Kind.STRING, Kind.TIMESTAMP, Kind.DATE);
  private static final int WIDENING = 10;
  private static final int FROM_TEXT = 30;
  private static final int LOSSY = 100;

  private Coercions() {}

  /** The least common type in ANSI mode, as for the branches of CASE or UNION. */
  public static Optional<DataType> commonType(List<DataType> types) {
    return commonType(types, true);
  }

  public static Optional<DataType> commonType(List<DataType> types, boolean ansi) {
    DataType common = DataType.NULL;
    for (DataType type : types) {
      common = wider(common, type, ansi);
      if (common == null) {
        return Optional.empty();
      }
    }
    return Optional.of(common);
  }

  /** The least common type of two, or null. */
  public static @Nullable DataType wider(DataType left, DataType right, boolean ansi) {
    if (left.equals(right) || right.kind() == Kind.NULL) {
      return left;
    }
    if (left.kind() == Kind.NULL) {
      return right;
    }
    if (left.kind() == Kind.STRING || right.kind() == Kind.STRING) {
      return withString(left.kind() == Kind.STRING ? right : left, ansi);
    }
    if (left.isNumeric() && right.isNumeric()) {
      return widerNumber(left, right, ansi);
    }
    if (isDateTime(left) && isDateTime(right)) {
      return left.kind() == Kind.TIMESTAMP || right.kind() == Kind.DATE ? left : right;
    }
    if (left.kind() != right.kind() || left.fields().size() != right.fields().size()) {
      return null;
    }
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < left.fields().size(); i++) {
      DataType field = wider(left.fields().get(i).type(), right.fields().get(i).type(), ansi);
      if (field == null) {
        return null;
      }
      fields.add(new Field(left.fields().get(i).name(), field));
    }
    return new DataType(
        left.kind(),
        Math.min(left.precision(), right.precision()),
        Math.max(left.scale(), right.scale()),
        fields);
  }

  private static @Nullable DataType withString(DataType other, boolean ansi) {
    if (other.isNested() || other.isInterval()) {
      return null;
    }
    if (!ansi) {
      return other.kind() == Kind.BOOLEAN || other.kind() == Kind.BINARY ? null : DataType.STRING;
    }
    return other.isIntegral() ? DataType.BIGINT : other.isNumeric() ? DataType.DOUBLE : other;
  }

  private static DataType widerNumber(DataType left, DataType right, boolean ansi) {
    boolean decimal = left.kind() == Kind.DECIMAL || right.kind() == Kind.DECIMAL;
    if ((left.isFloating() || right.isFloating()) && (ansi || decimal)) {
      return DataType.DOUBLE;
    }
    if (!decimal) {
      return left.kind().compareTo(right.kind()) > 0 ? left : right;
    }
    int whole =
        Math.max(
            Decimals.wholeDigits(Decimals.typeHolding(left)),
            Decimals.wholeDigits(Decimals.typeHolding(right)));
    int scale = Math.min(Math.max(left.scale(), right.scale()), DataType.MAX_PRECISION - whole);
    return DataType.decimal(whole + scale, scale);
  }

  /**
   * An operand's type for an operator: beside a decimal, an integer literal has just its digits.
   */
  public static DataType operandType(Expr operand, DataType other) {
    return other.kind() == Kind.DECIMAL
            && operand.type().isIntegral()
            && operand.type().kind() != Kind.TINYINT
            && operand instanceof Literal literal
            && literal.value() instanceof Long value
        ? DataType.decimal(BigDecimal.valueOf(value).precision(), 0)
        : operand.type();
  }

  public static boolean isDateTime(DataType type) {
    return type.kind() == Kind.DATE
        || type.kind() == Kind.TIMESTAMP
        || type.kind() == Kind.TIMESTAMP_NTZ;
  }

  /** Whether an argument is converted for a parameter of another type. */
  public static boolean isImplicit(DataType from, DataType to) {
    return (from.kind() == Kind.STRING && !to.isNested() && !to.isInterval())
        || isAssignable(from, to);
  }

  /** Whether INSERT converts a value for a column of another type. */
  public static boolean isAssignable(DataType from, DataType to) {
    if (from.kind() == Kind.NULL
        || (from.isNumeric() && to.isNumeric())
        || (isDateTime(from) && isDateTime(to))
        || (to.kind() == Kind.STRING && !from.isNested())) {
      return true;
    }
    return fieldsMatch(from, to, Coercions::isAssignable);
  }

  /** Whether two types are of one kind, and a test holds for each pair of their fields. */
  static boolean fieldsMatch(DataType from, DataType to, BiPredicate<DataType, DataType> test) {
    boolean match = from.kind() == to.kind() && from.fields().size() == to.fields().size();
    for (int i = 0; match && i < from.fields().size(); i++) {
      match = test.test(from.fields().get(i).type(), to.fields().get(i).type());
    }
    return match;
  }

  /** How unwelcome an implicit conversion is; overloads are chosen by the sum. */
  public static int distance(DataType from, DataType to) {
    if (from.equals(to)) {
      return 0;
    }
    int rank = PREFERRED.contains(to.kind()) ? PREFERRED.indexOf(to.kind()) : PREFERRED.size();
    if (from.kind() == Kind.NULL && to.kind() == Kind.DOUBLE) {
      return 1;
    }
    if (from.kind() == Kind.STRING && to.kind() == Kind.BINARY) {
      // Beside a string, bytes are read as text rather than the reverse.
      return 2 * LOSSY;
    }
    if (from.kind() == Kind.STRING) {
      return FROM_TEXT + (to.isIntegral() ? PREFERRED.size() : 0) + rank;
    }
    DataType common = wider(from, to, true);
    return (common != null && common.kind() == to.kind() ? WIDENING : LOSSY) + rank;
  }
}

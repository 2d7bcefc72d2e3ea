package io.nightjar.runtime.function;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.cast.SpecialTimes;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.vector.Bytes;
import java.util.List;

/** Builds conversions between types, refusing those that Spark refuses. */
public final class Casts {
  /** Like a cast, but a bad value becomes NULL. */
  public static final String TRY_CAST = "try_cast";

  /** A cast that fails on a bad value even outside ANSI mode. */
  public static final String STORE = "$store";

  /** A cast that is lenient even in ANSI mode. */
  public static final String LEGACY = "$legacy";

  private Casts() {}

  public static Expr explicit(Expr value, DataType type, Session session) {
    check(value.type(), type, session.ansi());
    if (!session.ansi()) {
      checkKeys(value.type(), type);
    }
    return coerce(value, type, session);
  }

  public static Expr tryCast(Expr value, DataType type, Session session) {
    check(value.type(), type, true);
    checkKeys(value.type(), type);
    return coerceLeniently(value, type, session);
  }

  /**
   * A CAST or TRY_CAST that a user wrote. It stays a call even for an integer literal, because
   * beside a decimal a literal counts only its digits, and a cast its whole type.
   */
  public static Expr written(Expr value, DataType type, boolean lenient, Session session) {
    Expr cast = lenient ? tryCast(value, type, session) : explicit(value, type, session);
    return cast instanceof Literal && cast.type().isIntegral()
        ? new Expr.Call(Forms.CAST, List.of(cast), cast.type())
        : cast;
  }

  /** Converts a value for the column that it is written to. */
  public static Expr storeAssignment(Expr value, DataType type, Session session) {
    if (!Coercions.isAssignable(value.type(), type)) {
      throw new UserException(
          "cannot safely store %s in a column of type %s: convert it with CAST or try_cast"
              .formatted(value.type(), type));
    }
    return convert(session.ansi() ? Forms.CAST : STORE, value, type, session);
  }

  /** Converts a value as a CAST outside ANSI mode does. */
  public static Expr legacy(Expr value, DataType type, Session session) {
    check(value.type(), type, false);
    checkKeys(value.type(), type);
    return convert(LEGACY, value, type, session);
  }

  /** A conversion that is known to be allowed. A lambda's body is converted. */
  public static Expr coerce(Expr value, DataType type, Session session) {
    return convert(Forms.CAST, value, type, session);
  }

  /** A conversion that is known to be allowed, and gives NULL for a bad value. */
  public static Expr coerceLeniently(Expr value, DataType type, Session session) {
    return convert(isLossless(value.type(), type) ? Forms.CAST : TRY_CAST, value, type, session);
  }

  /** Whether a cast never fails, and keeps distinct values distinct and in order. */
  public static boolean isLossless(DataType from, DataType to) {
    if (from.equals(to) || from.kind() == Kind.NULL) {
      return true;
    }
    if (!from.isNumeric() || !to.isNumeric()) {
      return false;
    }
    DataType digits = Decimals.typeHolding(from);
    return switch (to.kind()) {
      case DOUBLE -> from.isFloating() || digits.precision() <= 15;
      case DECIMAL ->
          !from.isFloating()
              && digits.scale() <= to.scale()
              && Decimals.wholeDigits(digits) <= Decimals.wholeDigits(to);
      default -> from.isIntegral() && to.isIntegral() && from.kind().compareTo(to.kind()) < 0;
    };
  }

  private static Expr convert(String function, Expr value, DataType type, Session session) {
    if (value.type().equals(type)) {
      return value;
    }
    if (value instanceof Expr.Lambda lambda) {
      return new Expr.Lambda(lambda.parameters(), convert(function, lambda.body(), type, session));
    }
    if (value instanceof Literal literal && literal.value() == null) {
      return new Literal(null, type);
    }
    if (Coercions.isDateTime(type)
        && value instanceof Literal literal
        && literal.value() instanceof Bytes word) {
      Literal special = SpecialTimes.find(word.toString(), type, session);
      if (special != null) {
        return convert(function, special, type, session);
      }
    }
    Expr cast = new Expr.Call(function, List.of(value), type);
    return value instanceof Literal ? Evaluators.foldIfValid(cast, session) : cast;
  }

  private static void check(DataType from, DataType to, boolean ansi) {
    if (!isAllowed(from, to, ansi)) {
      String advice =
          from.kind() == Kind.DATE && to.isNumeric()
              ? ": use unix_date"
              : from.isNumeric() && to.kind() == Kind.DATE ? ": use date_from_unix_date" : "";
      throw new UserException("cannot cast " + from + " to " + to + advice);
    }
  }

  /** Where a bad value becomes NULL, a map's key must not be able to. */
  private static void checkKeys(DataType from, DataType to) {
    if (from.kind() != to.kind()) {
      return;
    }
    if (to.kind() == Kind.MAP
        && to.keyType().kind() != Kind.STRING
        && !isLossless(from.keyType(), to.keyType())) {
      throw new UserException(
          "cannot cast "
              + from
              + " to "
              + to
              + " here, as a key might become NULL: use transform_keys");
    }
    for (int i = 0; i < to.fields().size(); i++) {
      checkKeys(from.fields().get(i).type(), to.fields().get(i).type());
    }
  }

  private static boolean isAllowed(DataType from, DataType to, boolean ansi) {
    if (to.kind() == Kind.STRING
        || Coercions.isImplicit(from, to)
        || isBridge(from, to, ansi)
        || isBridge(to, from, ansi)) {
      return true;
    }
    if (from.kind() == Kind.STRING) {
      return to.isInterval();
    }
    if (!ansi
        && (from.kind() == Kind.DATE
            ? to.isNumeric() || to.kind() == Kind.BOOLEAN
            : from.isIntegral() && to.kind() == Kind.BINARY)) {
      return true;
    }
    return Coercions.fieldsMatch(
        from, to, (fromField, toField) -> isAllowed(fromField, toField, ansi));
  }

  /** The pairs of kinds that convert both ways. */
  private static boolean isBridge(DataType one, DataType other, boolean ansi) {
    return switch (one.kind()) {
      case BOOLEAN -> other.isNumeric() || (!ansi && other.kind() == Kind.TIMESTAMP);
      case TIMESTAMP -> other.isNumeric();
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> other.isNumeric() && !other.isFloating();
      default -> false;
    };
  }
}

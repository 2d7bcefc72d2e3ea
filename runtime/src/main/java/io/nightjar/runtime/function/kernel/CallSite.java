package io.nightjar.runtime.function.kernel;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One use of a function in one task: what its method may know besides the values. */
public final class CallSite {
  private final Expr.Call call;
  private final DataType type;
  private final DataType[] argumentTypes;
  private final Session session;
  private final int taskIndex;
  private final String lenientName;
  private final ZoneId zone;
  private final ZoneId clockZone;
  private final int spareBits;
  private @Nullable Object state;

  /** The lenient name is that of the function's {@code try_} variant, or empty. */
  public CallSite(Expr.Call call, Session session, int taskIndex, String lenientName) {
    this.call = call;
    this.session = call.function().equals(Casts.LEGACY) ? session.withAnsi(false) : session;
    this.taskIndex = taskIndex;
    this.lenientName = lenientName;
    type = call.type();
    List<DataType> types = Exprs.types(call.arguments());
    argumentTypes = types.toArray(new DataType[0]);
    zone = session.zone().normalized();
    clockZone =
        types.contains(DataType.TIMESTAMP_NTZ) && !types.contains(DataType.TIMESTAMP)
            ? ZoneOffset.UTC
            : zone;
    spareBits =
        switch (type.kind()) {
          case TINYINT -> Long.SIZE - Byte.SIZE;
          case SMALLINT -> Long.SIZE - Short.SIZE;
          case INT, DATE, YEAR_MONTH_INTERVAL -> Long.SIZE - Integer.SIZE;
          default -> 0;
        };
  }

  public Expr.Call call() {
    return call;
  }

  /** The type of the result. */
  public DataType type() {
    return type;
  }

  public DataType type(int argument) {
    return argumentTypes[argument];
  }

  public Session session() {
    return session;
  }

  public int taskIndex() {
    return taskIndex;
  }

  /** The session's time zone. */
  public ZoneId zone() {
    return zone;
  }

  /** The zone that turns the timestamp arguments into wall-clock time: UTC if they already are. */
  public ZoneId clockZone() {
    return clockZone;
  }

  /** Whether integers wrap around instead of overflowing. */
  public boolean wraps() {
    return !session.ansi()
        && !isTry()
        && !call.function().equals(Casts.STORE)
        && !type.isInterval();
  }

  private boolean isTry() {
    return call.function().equals(lenientName);
  }

  /** An integer, date or interval result, checked against the range of its type. */
  public long narrow(long value) {
    long narrowed = value << spareBits >> spareBits;
    return narrowed == value ? value : overflowed(narrowed);
  }

  /** The result of an operation that overflowed: the wrapped value, if that is allowed. */
  public long overflowed(long wrapped) {
    if (!wraps()) {
      throw BadValue.overflow();
    }
    return wrapped;
  }

  /** A floating-point result, rounded to its type. */
  public double narrow(double value) {
    return type.kind() == Kind.FLOAT ? (float) value : value;
  }

  /** A number rounded half up to the decimal type of the result. */
  public Int128 decimal(BigDecimal value) {
    BigInteger unscaled = Decimals.unscaled(value, type);
    if (unscaled == null) {
      throw BadValue.overflow();
    }
    return Int128.of(unscaled);
  }

  /** An unscaled result, checked against the precision of its type. */
  public Int128 checked(Int128 unscaled) {
    if (!Decimals.fits(unscaled.high(), unscaled.low(), type.precision())) {
      throw BadValue.overflow();
    }
    return unscaled;
  }

  /** What the method keeps between rows, made on first use. */
  public <T> T state(Class<T> stateType, Function<CallSite, T> maker) {
    if (state == null) {
      state = maker.apply(this);
    }
    return stateType.cast(state);
  }

  /** Returns if the row is to be NULL; otherwise fails, naming the call and its values. */
  public void reject(RuntimeException problem, IntFunction<@Nullable Object> arguments) {
    if (!(problem instanceof BadValue
        || problem instanceof ArithmeticException
        || problem instanceof DateTimeException)) {
      throw problem;
    }
    if (!isTry() && (session.ansi() || call.function().equals(Casts.STORE))) {
      throw new UserException(FailureText.of(this, problem, arguments, lenientName), problem);
    }
  }
}

package io.nightjar.runtime.function.cast;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.value.Decimals;
import io.nightjar.runtime.value.Int128;
import io.nightjar.runtime.value.IntervalText;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.value.TextParsers;
import io.nightjar.runtime.value.Timestamps;
import io.nightjar.runtime.vector.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** The conversions of one value, which {@link CastKernels} picks by name. */
final class ScalarCasts {
  private static final long EXACT_DOUBLE_LIMIT = 1L << 53;
  private static final int MICROSECOND_SCALE = 6;

  private ScalarCasts() {}

  static String toText(CallSite site, Object value) {
    return TextFormatters.format(site.type(0), value, site.zone());
  }

  static String longToText(CallSite site, long value) {
    StringBuilder text = site.state(StringBuilder.class, unused -> new StringBuilder());
    text.setLength(0);
    TextFormatters.appendLong(text, site.type(0), value, site.zone());
    return text.toString();
  }

  static long textToLong(CallSite site, Bytes text) {
    if (site.type().isIntegral() && site.wraps() && text.toString().contains(".")) {
      // Outside ANSI mode a fraction is dropped.
      return parse(
              site,
              Bytes.of(text.toString().replaceFirst("^(\\s*[+-]?)(\\d*)\\.\\d*\\s*$", "$10$2")))
          .longValue();
    }
    boolean timeAlone = site.type().kind() == Kind.TIMESTAMP && isTimeOfDay(text);
    return parse(site, timeAlone ? onToday(site, text) : text).longValue();
  }

  private static boolean isTimeOfDay(Bytes text) {
    int at = text.start();
    return text.length() > 2
        && (text.data()[at] == 'T' || text.data()[at + 1] == ':' || text.data()[at + 2] == ':');
  }

  private static Bytes onToday(CallSite site, Bytes time) {
    LocalDate today =
        LocalDate.ofEpochDay(Timestamps.toDays(site.session().startMicros(), site.zone()));
    return Bytes.of(today + (time.data()[time.start()] == 'T' ? "" : "T") + time);
  }

  static double textToFloating(CallSite site, Bytes text) {
    return parse(site, text).doubleValue();
  }

  static Int128 textToDecimal(CallSite site, Bytes text) {
    TextParsers parsed = parse(site, text);
    return new Int128(parsed.high(), parsed.longValue());
  }

  private static TextParsers parse(CallSite site, Bytes text) {
    TextParsers parsers = site.state(TextParsers.class, owner -> new TextParsers(owner.zone()));
    if (!parsers.parse(site.type(), text.data(), text.start(), text.end())) {
      throw new BadValue("it is malformed or out of range");
    }
    return parsers;
  }

  static boolean exactToBoolean(Int128 value) {
    return value.signum() != 0;
  }

  static long exactToIntegral(CallSite site, Int128 value) {
    int scale = site.type(0).scale();
    if (value.fitsLong() && scale <= DataType.MAX_LONG_PRECISION) {
      return site.narrow(scale == 0 ? value.low() : value.low() / Decimals.powerOfTen(scale));
    }
    BigInteger whole = number(site, value).toBigInteger();
    return site.narrow(
        whole.bitLength() < Long.SIZE ? whole.longValue() : site.overflowed(whole.longValue()));
  }

  static double exactToFloating(CallSite site, Int128 value) {
    int scale = site.type(0).scale();
    long low = value.low();
    if (site.type().kind() == Kind.FLOAT) {
      return number(site, value).floatValue();
    }
    if (value.fitsLong()
        && scale <= DataType.MAX_LONG_PRECISION
        && (scale == 0 || (low < EXACT_DOUBLE_LIMIT && low > -EXACT_DOUBLE_LIMIT))) {
      return (double) low / (double) Decimals.powerOfTen(scale);
    }
    return number(site, value).doubleValue();
  }

  static Int128 exactToDecimal(CallSite site, Int128 value) {
    int shift = site.type().scale() - site.type(0).scale();
    if (!value.fitsLong() || Math.abs(shift) > DataType.MAX_LONG_PRECISION) {
      return site.decimal(number(site, value));
    }
    long rounded =
        shift < 0 ? Decimals.divideHalfUp(value.low(), Decimals.powerOfTen(-shift)) : value.low();
    return site.checked(Int128.product(rounded, Decimals.powerOfTen(Math.max(shift, 0))));
  }

  static long exactToTimestamp(CallSite site, BigDecimal seconds) {
    BigInteger micros = seconds.movePointRight(MICROSECOND_SCALE).toBigInteger();
    if (site.type(0).kind() == Kind.BOOLEAN) {
      return seconds.longValue();
    }
    boolean saturates = site.type(0).isIntegral() && micros.bitLength() >= Long.SIZE;
    return saturates ? (micros.signum() < 0 ? Long.MIN_VALUE : Long.MAX_VALUE) : micros.longValue();
  }

  static long exactToInterval(CallSite site, BigDecimal count) {
    BigDecimal amount =
        count.multiply(BigDecimal.valueOf(IntervalText.unitSize(site.type().scale())));
    return site.narrow(amount.setScale(0, RoundingMode.HALF_UP).longValueExact());
  }

  private static BigDecimal number(CallSite site, Int128 value) {
    return Decimals.toBigDecimal(value.high(), value.low(), site.type(0).scale());
  }

  static Bytes integralToBinary(CallSite site, long value) {
    int length = 1 << site.type(0).kind().compareTo(Kind.TINYINT);
    return new Bytes(
        ByteBuffer.allocate(Long.BYTES).putLong(value).array(), Long.BYTES - length, length);
  }

  static boolean floatingToBoolean(double value) {
    return value != 0;
  }

  static long floatingToIntegral(CallSite site, double value) {
    if (site.wraps()) {
      return site.narrow(site.type().kind() == Kind.BIGINT ? (long) value : (int) value);
    }
    if (!(Math.abs(value) <= 0x1p63)) {
      throw BadValue.overflow();
    }
    return site.narrow((long) value);
  }

  static double floatingToFloating(CallSite site, double value) {
    return site.narrow(value);
  }

  static @Nullable Object floatingToDecimal(CallSite site, double value) {
    if (!Double.isFinite(value)) {
      return null;
    }
    Int128 unscaled = site.decimal(BigDecimal.valueOf(value));
    return site.type().storage() == Storage.WIDE
        ? unscaled.toBigInteger()
        : (Object) unscaled.low();
  }

  static long floatingToTimestamp(CallSite site, double seconds) {
    if (!Double.isFinite(seconds)) {
      throw new BadValue("it is not a finite number");
    }
    double micros = seconds * Timestamps.SECOND;
    return Math.abs(micros) <= 0x1p63 ? (long) micros : site.overflowed((long) micros);
  }

  static long betweenDateTimes(CallSite site, long value) {
    long local =
        switch (site.type(0).kind()) {
          case DATE -> Math.multiplyExact(value, Timestamps.DAY);
          case TIMESTAMP -> Timestamps.toLocal(value, site.zone());
          default -> value;
        };
    return switch (site.type().kind()) {
      case DATE -> Math.floorDiv(local, Timestamps.DAY);
      case TIMESTAMP -> Timestamps.toInstant(local, site.zone());
      default -> local;
    };
  }

  static Object timestampToNumber(CallSite site, long micros) {
    if (site.type().isFloating()) {
      return site.narrow(micros / (double) Timestamps.SECOND);
    }
    if (site.type().kind() == Kind.BOOLEAN) {
      return micros == 0 ? 0L : 1L;
    }
    if (site.type().kind() == Kind.DECIMAL) {
      return requireNonNull(floatingToDecimal(site, micros / (double) Timestamps.SECOND));
    }
    return withinRange(site, Math.floorDiv(micros, Timestamps.SECOND));
  }

  /** A count of time never wraps around. */
  private static long withinRange(CallSite site, long count) {
    if (site.narrow(count) != count) {
      throw BadValue.overflow();
    }
    return count;
  }

  static @Nullable Object toNull(long unused) {
    return null;
  }

  static long betweenIntervals(CallSite site, long value) {
    return IntervalText.truncate(value, site.type());
  }

  static long intervalToIntegral(CallSite site, long value) {
    return withinRange(site, value / IntervalText.unitSize(site.type(0).scale()));
  }

  static BigDecimal intervalToDecimal(CallSite site, long value) {
    return BigDecimal.valueOf(value)
        .divide(
            BigDecimal.valueOf(IntervalText.unitSize(site.type(0).scale())),
            MICROSECOND_SCALE,
            RoundingMode.DOWN);
  }
}

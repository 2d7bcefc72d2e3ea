package io.nightjar.runtime.value;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes values as Spark's cast to STRING does. */
public final class TextFormatters {
  private TextFormatters() {}

  /** The text of a row; {@code null} is spelled out. */
  public static String format(DataType type, Vector vector, int row, ZoneId zone) {
    return format(type, vector.get(row), zone);
  }

  /** The text of a boxed value; {@code null} is spelled out. */
  public static String format(DataType type, @Nullable Object value, ZoneId zone) {
    StringBuilder text = new StringBuilder();
    append(text, type, value, zone);
    return text.toString();
  }

  /** Appends a row, without boxing numbers, dates or timestamps. */
  public static void append(
      StringBuilder text, DataType type, Vector vector, int row, ZoneId zone) {
    if (vector instanceof LongVector longs && !vector.isNull(row)) {
      appendLong(text, type, longs.values()[row], zone);
    } else {
      append(text, type, vector.get(row), zone);
    }
  }

  private static void append(
      StringBuilder text, DataType type, @Nullable Object value, ZoneId zone) {
    if (value instanceof Long number) {
      appendLong(text, type, number, zone);
    } else if (value instanceof Double number && type.kind() == DataType.Kind.FLOAT) {
      text.append(number.floatValue());
    } else if (value instanceof BigInteger unscaled) {
      text.append(new BigDecimal(unscaled, type.scale()).toPlainString());
    } else if (value instanceof List<?> items) {
      appendNested(text, type, items, zone);
    } else {
      text.append(value);
    }
  }

  /** Appends a value of any type that is stored as a long. */
  public static void appendLong(StringBuilder text, DataType type, long value, ZoneId zone) {
    switch (type.kind()) {
      case BOOLEAN -> text.append(value != 0);
      case DECIMAL -> appendDecimal(text, value, type.scale());
      case DATE -> appendDate(text, value);
      case TIMESTAMP -> appendDateTime(text, Timestamps.toLocal(value, zone));
      case TIMESTAMP_NTZ -> appendDateTime(text, value);
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> text.append(IntervalText.format(value, type));
      default -> text.append(value);
    }
  }

  private static void appendNested(StringBuilder text, DataType type, List<?> items, ZoneId zone) {
    boolean array = type.kind() == DataType.Kind.ARRAY;
    text.append(array ? '[' : '{');
    for (int i = 0; i < items.size(); i++) {
      text.append(i > 0 ? ", " : "");
      if (type.kind() == DataType.Kind.MAP) {
        List<?> entry = (List<?>) items.get(i);
        append(text, type.keyType(), entry.get(0), zone);
        append(text.append(" -> "), type.valueType(), entry.get(1), zone);
      } else {
        append(text, type.fields().get(array ? 0 : i).type(), items.get(i), zone);
      }
    }
    text.append(array ? ']' : '}');
  }

  private static void appendDecimal(StringBuilder text, long unscaled, int scale) {
    long unit = Decimals.powerOfTen(scale);
    text.append(unscaled < 0 ? "-" : "").append(Math.abs(unscaled / unit));
    if (scale > 0) {
      appendPadded(text.append('.'), Math.abs(unscaled % unit), scale);
    }
  }

  private static void appendDate(StringBuilder text, long days) {
    int year = Dates.year(days);
    appendPadded(text.append(year < 0 ? "-" : year > 9999 ? "+" : ""), Math.abs(year), 4);
    appendPadded(text.append('-'), Dates.month(days), 2);
    appendPadded(text.append('-'), Dates.dayOfMonth(days), 2);
  }

  private static void appendDateTime(StringBuilder text, long local) {
    long time = Math.floorMod(local, Timestamps.DAY);
    appendDate(text, Math.floorDiv(local, Timestamps.DAY));
    appendPadded(text.append(' '), time / Timestamps.HOUR, 2);
    appendPadded(text.append(':'), time / Timestamps.MINUTE % 60, 2);
    appendPadded(text.append(':'), time / Timestamps.SECOND % 60, 2);
    appendFraction(text, time % Timestamps.SECOND);
  }

  /** Appends microseconds as a point and digits with no trailing zero; nothing for zero. */
  static void appendFraction(StringBuilder text, long micros) {
    if (micros != 0) {
      int digits = 6;
      for (; micros % 10 == 0; digits--) {
        micros /= 10;
      }
      appendPadded(text.append('.'), micros, digits);
    }
  }

  static void appendPadded(StringBuilder text, long value, int width) {
    for (int digits = width - 1; digits > 0 && value < Decimals.powerOfTen(digits); digits--) {
      text.append('0');
    }
    text.append(value);
  }
}

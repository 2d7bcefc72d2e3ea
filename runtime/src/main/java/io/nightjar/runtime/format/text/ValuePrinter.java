package io.nightjar.runtime.format.text;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.value.DateTimePatterns;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives the text that a value has in a file. An instance belongs to one thread. */
public final class ValuePrinter {
  private static final int MILLISECOND_DIGITS = 3;

  private static final int REMEMBERED_DAYS = 4096;

  private final long[] days = new long[REMEMBERED_DAYS];
  private final @Nullable Bytes[] dateTexts = new Bytes[REMEMBERED_DAYS];
  private final ZoneId zone;
  private final Map<Kind, DateTimePatterns> patterns;
  private final boolean iso;
  private final StringBuilder text = new StringBuilder();
  private byte[] scratch = new byte[64];

  private ValuePrinter(ZoneId zone, Map<Kind, DateTimePatterns> patterns, boolean iso) {
    this.zone = zone.normalized();
    this.patterns = patterns;
    this.iso = iso;
  }

  /** Values as a cast to STRING gives them. */
  public static ValuePrinter plain(ZoneId zone) {
    return new ValuePrinter(zone, Map.of(), false);
  }

  /** Values by the given patterns, or else as a cast gives them. */
  public static ValuePrinter patterned(DateTimeOptions options) {
    return new ValuePrinter(options.zone(), options.patterns(), false);
  }

  /** Values as in Spark's CSV and JSON files, where timestamps follow ISO 8601. */
  public static ValuePrinter iso(DateTimeOptions options) {
    return new ValuePrinter(options.zone(), options.patterns(), true);
  }

  /** The text of a row that is not NULL. It lasts until the next call. */
  public Bytes print(DataType type, Vector vector, int row) {
    if (vector instanceof BytesVector bytes) {
      return bytes.bytes(row);
    }
    return type.kind() == Kind.DATE
        ? printDate((LongVector) vector, row)
        : format(type, vector, row);
  }

  /** Dates repeat a lot, and are slow to work out. */
  private Bytes printDate(LongVector vector, int row) {
    long day = vector.values()[row];
    int slot = (int) day & (REMEMBERED_DAYS - 1);
    Bytes known = dateTexts[slot];
    if (known == null || days[slot] != day) {
      known = Bytes.of(format(DataType.DATE, vector, row).toArray());
      dateTexts[slot] = known;
      days[slot] = day;
    }
    return known;
  }

  private Bytes format(DataType type, Vector vector, int row) {
    text.setLength(0);
    Kind kind = type.kind();
    DateTimePatterns pattern = patterns.get(kind);
    if (pattern != null) {
      long value = ((LongVector) vector).values()[row];
      return Bytes.of(
          kind == Kind.DATE
              ? pattern.formatDate(value)
              : pattern.format(value, kind == Kind.TIMESTAMP ? zone : ZoneOffset.UTC));
    }
    TextFormatters.append(text, type, vector, row, zone);
    if (type.isNested()) {
      return Bytes.of(text.toString());
    }
    if (iso && (kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ)) {
      toIso(kind, ((LongVector) vector).values()[row]);
    }
    int length = text.length();
    if (scratch.length < length) {
      scratch = new byte[length];
    }
    for (int at = 0; at < length; at++) {
      scratch[at] = (byte) text.charAt(at);
    }
    return new Bytes(scratch, 0, length);
  }

  /** Spark cuts the fraction at milliseconds. Further digits are kept here. */
  private void toIso(Kind kind, long micros) {
    text.setCharAt(text.indexOf(" "), 'T');
    if (text.indexOf(".") < 0) {
      text.append('.');
    }
    for (int digits = text.length() - text.indexOf(".") - 1;
        digits < MILLISECOND_DIGITS;
        digits++) {
      text.append('0');
    }
    if (kind == Kind.TIMESTAMP) {
      text.append(
          zone.getRules()
              .getOffset(Instant.ofEpochSecond(Math.floorDiv(micros, 1_000_000)))
              .getId());
    }
  }
}

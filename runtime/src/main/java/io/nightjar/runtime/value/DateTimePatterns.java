package io.nightjar.runtime.value;

import io.nightjar.runtime.error.UserException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One of Spark's date and time patterns, such as {@code yyyy-MM-dd HH:mm:ss}, compiled. */
public final class DateTimePatterns {
  private static final String UNSUPPORTED_LETTERS = "YWwuecABnNp";
  private static final String TEXT_LETTERS = "GMLEQq";
  private static final int MAX_FRACTION_DIGITS = 9;

  // The offset alone would print as "Z".
  private static final ZoneId NAMED_UTC = ZoneId.ofOffset("UTC", ZoneOffset.UTC);

  private final String pattern;
  private final @Nullable DigitLayout digits;
  private final DateTimeFormatter printer;
  private final DateTimeFormatter parser;

  private DateTimePatterns(String pattern) {
    this.pattern = pattern;
    printer = compile(false);
    parser = compile(true);
    digits = DigitLayout.of(pattern);
  }

  /** Compiles a pattern, or says what is wrong with it. */
  public static DateTimePatterns of(String pattern) {
    try {
      return new DateTimePatterns(pattern);
    } catch (IllegalArgumentException | IllegalStateException invalid) {
      throw new UserException(
          "'%s' is not a date and time pattern (%s): write one like 'yyyy-MM-dd HH:mm:ss'"
              .formatted(pattern, invalid.getMessage()),
          invalid);
    }
  }

  /** The text of an instant. For a TIMESTAMP_NTZ, pass UTC. */
  public String format(long micros, ZoneId zone) {
    String quick = digits == null ? null : digits.format(Timestamps.toLocal(micros, zone));
    return quick != null
        ? quick
        : printer.format(Timestamps.atZone(micros, zone.equals(ZoneOffset.UTC) ? NAMED_UTC : zone));
  }

  public String formatDate(long days) {
    return printer.format(LocalDate.ofEpochDay(days).atStartOfDay(ZoneOffset.UTC));
  }

  /** The instant that the text names, in its own zone or else the given one; null if none. */
  public @Nullable Long parse(String text, ZoneId zone) {
    return parse(text, zone, true);
  }

  /** The wall-clock time that the text names, whatever its zone; null if none. */
  public @Nullable Long parseLocal(String text) {
    return parse(text, ZoneOffset.UTC, false);
  }

  /** The day that the text names; null if none. */
  public @Nullable Long parseDate(String text) {
    Long local = parseLocal(text);
    return local == null ? null : Math.floorDiv(local, Timestamps.DAY);
  }

  private @Nullable Long parse(String text, ZoneId defaultZone, boolean honorZone) {
    Long local = digits == null ? null : digits.parse(text);
    if (local != null) {
      return Timestamps.toInstant(local, defaultZone);
    }
    try {
      TemporalAccessor fields = parser.parse(text);
      ZoneId zone = honorZone ? fields.query(TemporalQueries.zone()) : null;
      return Timestamps.of(
          date(fields).atTime(time(fields)).atZone(zone == null ? defaultZone : zone).toInstant());
    } catch (DateTimeException | ArithmeticException mismatch) {
      return null;
    }
  }

  private static LocalDate date(TemporalAccessor fields) {
    LocalDate date = fields.query(TemporalQueries.localDate());
    if (date != null) {
      return date;
    }
    int year = field(fields, ChronoField.YEAR, 1970);
    LocalDate counted = LocalDate.ofYearDay(year, field(fields, ChronoField.DAY_OF_YEAR, 1));
    date =
        LocalDate.of(
            year,
            field(fields, ChronoField.MONTH_OF_YEAR, counted.getMonthValue()),
            field(fields, ChronoField.DAY_OF_MONTH, counted.getDayOfMonth()));
    if (fields.isSupported(ChronoField.DAY_OF_YEAR) && !date.equals(counted)) {
      throw new DateTimeException("the day of the year is another date");
    }
    return date;
  }

  private static LocalTime time(TemporalAccessor fields) {
    LocalTime time = fields.query(TemporalQueries.localTime());
    if (time != null) {
      return time;
    }
    int hour =
        field(fields, ChronoField.HOUR_OF_AMPM, 0) + 12 * field(fields, ChronoField.AMPM_OF_DAY, 0);
    return LocalTime.of(
        field(fields, ChronoField.HOUR_OF_DAY, hour),
        field(fields, ChronoField.MINUTE_OF_HOUR, 0),
        field(fields, ChronoField.SECOND_OF_MINUTE, 0),
        field(fields, ChronoField.NANO_OF_SECOND, 0));
  }

  private static int field(TemporalAccessor fields, ChronoField field, int absent) {
    return fields.isSupported(field) ? fields.get(field) : absent;
  }

  private DateTimeFormatter compile(boolean parsing) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    boolean hasEra = pattern.replaceAll("'[^']*'", "").contains("G");
    StringBuilder pending = new StringBuilder();
    boolean quoted = false;
    int at = 0;
    while (at < pattern.length()) {
      char letter = pattern.charAt(at);
      quoted ^= letter == '\'';
      int count = 1;
      while (!quoted
          && letter != '\''
          && at + count < pattern.length()
          && pattern.charAt(at + count) == letter) {
        count++;
      }
      at += count;
      if (!quoted) {
        check(letter, count);
      }
      if (!quoted && letter == 'S') {
        // Parsing takes fewer digits than the pattern shows.
        builder
            .appendPattern(pending.toString())
            .appendFraction(ChronoField.NANO_OF_SECOND, parsing ? 1 : count, count, false);
        pending.setLength(0);
      } else {
        // A year of the era resolves strictly only beside its era.
        pending.append(
            String.valueOf(!quoted && letter == 'y' && !hasEra ? 'u' : letter).repeat(count));
      }
    }
    return builder
        .appendPattern(pending.toString())
        .toFormatter(Locale.US)
        .withChronology(IsoChronology.INSTANCE)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  private static void check(char letter, int count) {
    if (UNSUPPORTED_LETTERS.indexOf(letter) >= 0) {
      throw new IllegalArgumentException("the letter " + letter + " is not supported");
    }
    int most = TEXT_LETTERS.indexOf(letter) >= 0 ? 4 : letter == 'y' ? 6 : MAX_FRACTION_DIGITS;
    if (Character.isLetter(letter) && count > most) {
      throw new IllegalArgumentException("too many letters " + letter);
    }
  }

  @Override
  public String toString() {
    return pattern;
  }
}

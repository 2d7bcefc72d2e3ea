package io.nightjar.runtime.function.datetime;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.DateTimePatterns;
import io.nightjar.runtime.value.Timestamps;
import org.jspecify.annotations.Nullable;

/** Functions that print and parse dates and timestamps by a pattern. */
public final class DateText {
  private DateText() {}

  /** A pattern given as an argument. */
  static final class Layout {
    private final DateTimePatterns pattern;

    Layout(String text) {
      pattern = DateTimePatterns.of(text);
    }
  }

  @Define(
      value = "date_format(timestamp_ltz, string): string",
      doc = "Prints a date or timestamp by a pattern such as 'yyyy-MM-dd HH:mm:ss'.")
  static String format(CallSite site, long instant, Layout layout) {
    return layout.pattern.format(instant, site.zone());
  }

  @Define(
      value = "from_unixtime(bigint, string='yyyy-MM-dd HH:mm:ss'): string",
      doc = "Prints the time so many seconds after 1970.")
  static String formatSeconds(CallSite site, long seconds, Layout layout) {
    return format(site, Math.multiplyExact(seconds, Timestamps.SECOND), layout);
  }

  @Define(
      value = "to_timestamp|to_timestamp_ltz(string, string): timestamp",
      lenient = "try_to_timestamp",
      doc = "Reads a timestamp by a pattern, or as a cast does.")
  static long parseTimestamp(CallSite site, String text, Layout layout) {
    return matched(layout.pattern.parse(text, site.zone()));
  }

  @Define(
      value = "to_timestamp_ntz(string, string): timestamp_ntz",
      doc = "Reads a wall-clock time by a pattern, or as a cast does.")
  static long parseLocal(String text, Layout layout) {
    return matched(layout.pattern.parseLocal(text));
  }

  @Define(
      value = "to_date(string, string): date",
      lenient = "try_to_date",
      doc = "Reads a date by a pattern, or as a cast does.")
  static long parseDate(CallSite site, String text, Layout layout) {
    return Timestamps.toDays(parseTimestamp(site, text, layout), site.zone());
  }

  @Define({
    "to_date(any)", "to_date(date, string)", "to_date(timestamp, string)",
    "to_timestamp(any)", "to_timestamp(date, string)", "to_timestamp(timestamp, string)",
    "to_timestamp_ntz(any)", "to_timestamp_ntz(date, string)", "to_timestamp_ntz(timestamp, string)"
  })
  static Expr convert(Invocation call) {
    DataType type =
        call.name().endsWith("date")
            ? DataType.DATE
            : call.name().endsWith("ntz") ? DataType.TIMESTAMP_NTZ : DataType.TIMESTAMP;
    Expr value =
        type.equals(DataType.DATE) && call.type(0).isNumeric()
            ? call.cast(call.argument(0), DataType.STRING)
            : call.argument(0);
    return call.isLenient()
        ? Casts.tryCast(value, type, call.session())
        : Casts.explicit(value, type, call.session());
  }

  @Define(
      value = "unix_timestamp|to_unix_timestamp(string, string='yyyy-MM-dd HH:mm:ss'): bigint",
      doc =
          "The seconds since 1970 of a time, of text read by a pattern, or of the statement's start.")
  static long parseSeconds(CallSite site, String text, Layout layout) {
    return seconds(parseTimestamp(site, text, layout));
  }

  @Define("unix_timestamp(timestamp): bigint")
  static long seconds(long micros) {
    return micros / Timestamps.SECOND;
  }

  @Define({"unix_timestamp()", "unix_timestamp(timestamp, string)"})
  static Expr secondsRule(Invocation call) {
    return call.call(call.name(), call.count() == 0 ? call.call("now") : call.argument(0));
  }

  private static long matched(@Nullable Long value) {
    if (value == null) {
      throw new BadValue("text that is no valid time of that pattern");
    }
    return value;
  }
}

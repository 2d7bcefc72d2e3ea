package io.nightjar.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.format.io.Options;

/**
 * How a CSV file spells its fields. A character that the file does without is {@link #NONE}.
 *
 * @param escape what makes a quote inside quotes ordinary; a doubled quote always is
 * @param multiLine whether a quoted field may hold line breaks
 * @param hive whether rows follow OpenCSVSerde: empty fields are empty strings, and any number of
 *     fields is fine
 */
@SuppressWarnings("ArrayRecordComponent")
record CsvDialect(
    byte[] separator,
    int quote,
    int escape,
    int comment,
    byte[] nullText,
    boolean header,
    boolean multiLine,
    boolean hive) {
  static final int NONE = Integer.MIN_VALUE;
  static final CsvDialect STANDARD =
      new CsvDialect(new byte[] {','}, '"', '"', NONE, new byte[0], false, true, false);

  static CsvDialect spark(Options options) {
    options.refuse("charToEscapeQuoteEscaping", "singleVariantColumn");
    options.refuseUnless("STOP_AT_DELIMITER", "unescapedQuoteHandling");
    options.refuseUnless("NaN", "nanValue");
    options.refuseUnless("Inf", "positiveInf");
    options.refuseUnless("-Inf", "negativeInf");
    options.refuseUnless("true", "escapeQuotes");
    return new CsvDialect(
        separator(options, options.find("sep").isPresent() ? "sep" : "delimiter"),
        character(options, "quote", "\""),
        character(options, "escape", "\\"),
        character(options, "comment", ""),
        options.text("nullValue", "").getBytes(UTF_8),
        options.flag("header", false),
        options.flag("multiLine", true),
        false);
  }

  static CsvDialect openCsv(Options options) {
    return new CsvDialect(
        separator(options, "separatorChar"),
        character(options, "quoteChar", "\""),
        character(options, "escapeChar", "\\"),
        NONE,
        new byte[0],
        false,
        options.flag("multiLine", true),
        true);
  }

  private static byte[] separator(Options options, String name) {
    String separator =
        options
            .text(name, ",")
            .replace("\\t", "\t")
            .replace("\\u0001", "\001")
            .replace("\\\\", "\\");
    if (separator.isEmpty() || separator.contains("\n") || separator.contains("\r")) {
      throw options.invalid(name, "use one or more characters that do not end a line");
    }
    return separator.getBytes(UTF_8);
  }

  private static int character(Options options, String name, String fallback) {
    byte[] bytes = options.text(name, fallback).getBytes(UTF_8);
    if (bytes.length > 1) {
      throw options.invalid(name, "use one ASCII character");
    }
    return bytes.length == 0 || bytes[0] == 0 ? NONE : bytes[0];
  }
}

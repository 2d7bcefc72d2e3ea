package io.nightjar.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.io.Options;
import java.nio.charset.Charset;
import java.time.ZoneOffset;
import java.util.List;

/**
 * The options that all text formats share.
 *
 * @param lineEnd the byte that ends a line; a line feed stands for CR and CRLF too when reading
 */
public record TextOptions(Mode mode, Charset charset, byte lineEnd, Options all) {
  /** What happens to a row with a value that does not fit. */
  public enum Mode {
    FAILFAST,
    PERMISSIVE,
    DROPMALFORMED
  }

  public static TextOptions of(Options options) {
    options.refuse("columnNameOfCorruptRecord", "badRecordsPath");
    options.refuseUnless("0", "skip.footer.line.count");
    options.refuseUnless("en-US", "locale");
    TextCompression.of(options);
    DateTimeOptions.of(options, ZoneOffset.UTC);
    Mode mode =
        Mode.valueOf(options.choice("mode", "FAILFAST", "FAILFAST", "PERMISSIVE", "DROPMALFORMED"));
    String lineEnd = options.find("lineSep", "line.delim").orElse("\n");
    if (List.of("\r\n", "\\n", "10").contains(lineEnd)) {
      lineEnd = "\n";
    }
    if (lineEnd.getBytes(UTF_8).length != 1) {
      throw options.invalid(
          options.find("lineSep").isPresent() ? "lineSep" : "line.delim",
          "use one ASCII character");
    }
    return new TextOptions(mode, charset(options), (byte) lineEnd.charAt(0), options);
  }

  private static Charset charset(Options options) {
    String name = options.find("encoding", "charset", "serialization.encoding").orElse("UTF-8");
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new UserException(
          "the encoding '"
              + name
              + "' is not known; use a name such as UTF-8, UTF-16 or windows-1252",
          e);
    }
  }

  /** How many lines at the top of each file are not data. */
  public int skippedLines() {
    return all.count("skipRows", 0) + all.count("skip.header.line.count", 0);
  }
}

package io.nightjar.runtime.format.csv;

import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.format.text.ByteSearch;
import io.nightjar.runtime.vector.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the fields of a record in place. Parsers of characters cannot do that, nor start inside
 * quotes, which finding a record in the middle of a file needs.
 */
final class CsvFields {
  // How a field is written.
  static final byte BARE = 0;
  static final byte QUOTED = 1;
  static final byte ESCAPED = 2;

  private final byte[] separator;
  private final int quote;
  private final int escape;
  private final boolean trimsLeading;
  private final boolean trimsTrailing;
  private final boolean splitsSimply;
  private final OutputBuffer unescaped = new OutputBuffer();

  int count;
  int[] starts = new int[16];
  int[] ends = new int[16];
  byte[] forms = new byte[16];

  /**
   * Whether a quoted field went on after its closing quote. As in Spark, its quotes are then text.
   */
  boolean strayQuote;

  CsvFields(CsvDialect dialect, boolean trimsLeading, boolean trimsTrailing) {
    this.separator = dialect.separator();
    this.quote = dialect.quote();
    this.escape = dialect.escape() == CsvDialect.NONE ? quote : dialect.escape();
    this.trimsLeading = trimsLeading;
    this.trimsTrailing = trimsTrailing;
    this.splitsSimply = separator.length == 1 && !trimsLeading && !trimsTrailing;
  }

  /** Splits some text, and says whether it ends inside quotes. */
  boolean split(byte[] data, int start, int end, boolean startsInQuotes) {
    count = 0;
    strayQuote = false;
    if (!startsInQuotes && splitsSimply && splitWithoutQuotes(data, start, end)) {
      return false;
    }
    int at = startsInQuotes ? quoted(data, start, start, end) : start;
    while (at >= 0 && at <= end) {
      int first = trimsLeading ? skipSpaces(data, at, end) : at;
      at =
          first < end && data[first] == quote
              ? quoted(data, first, first + 1, end)
              : bare(data, first, first, end);
    }
    return at < 0;
  }

  private boolean splitWithoutQuotes(byte[] data, int start, int end) {
    count = Math.max(0, ByteSearch.splitLine(data, start, end, separator[0], (byte) quote, ends));
    starts[0] = start;
    for (int field = 1; field < count; field++) {
      starts[field] = ends[field - 1] + 1;
    }
    Arrays.fill(forms, 0, count, BARE);
    return count > 0;
  }

  /** Returns where the next field starts. */
  private int bare(byte[] data, int start, int searchFrom, int end) {
    int fieldEnd = ByteSearch.indexOf(data, searchFrom, end, separator);
    add(start, trimsTrailing ? ByteSearch.trimEnd(data, start, fieldEnd) : fieldEnd, BARE);
    return fieldEnd + separator.length;
  }

  /** Returns where the next field starts, or -1 if this one is not closed. */
  private int quoted(byte[] data, int opening, int start, int end) {
    byte form = QUOTED;
    int at = ByteSearch.indexOf(data, start, end, (byte) quote, (byte) escape);
    while (at < end) {
      if (isEscape(data, at, end)) {
        form = ESCAPED;
        at++;
      } else if (data[at] == quote) {
        int after = skipSpaces(data, at + 1, end);
        if (after < end && !ByteSearch.startsWith(data, after, end, separator)) {
          strayQuote = true;
          return bare(data, opening, after, end);
        }
        add(start, at, form);
        return after + separator.length;
      }
      at = ByteSearch.indexOf(data, at + 1, end, (byte) quote, (byte) escape);
    }
    add(start, end, form);
    return -1;
  }

  private boolean isEscape(byte[] data, int at, int end) {
    return at + 1 < end
        && (data[at] == quote
            ? data[at + 1] == quote
            : data[at] == escape && (data[at + 1] == quote || data[at + 1] == escape));
  }

  private int skipSpaces(byte[] data, int start, int end) {
    int at = start;
    while (at < end && (data[at] == ' ' || data[at] == '\t') && data[at] != separator[0]) {
      at++;
    }
    return at;
  }

  private void add(int start, int end, byte form) {
    if (count >= starts.length - Long.BYTES) {
      starts = Arrays.copyOf(starts, 2 * starts.length);
      ends = Arrays.copyOf(ends, starts.length);
      forms = Arrays.copyOf(forms, starts.length);
    }
    starts[count] = start;
    ends[count] = end;
    forms[count++] = form;
  }

  /** A field without its escapes. It lasts until the next call. */
  Bytes value(byte[] data, int field) {
    if (forms[field] != ESCAPED) {
      return new Bytes(data, starts[field], ends[field] - starts[field]);
    }
    unescaped.truncate(0);
    for (int at = starts[field]; at < ends[field]; at++) {
      unescaped.write(data[isEscape(data, at, ends[field]) ? ++at : at]);
    }
    return new Bytes(unescaped.data(), 0, unescaped.size());
  }

  List<String> texts(byte[] data) {
    return IntStream.range(0, count).mapToObj(field -> value(data, field).toString()).toList();
  }
}

package io.nightjar.runtime.format.csv;

import io.nightjar.runtime.format.text.ByteSearch;
import io.nightjar.runtime.format.text.LineReader;
import java.io.IOException;

/**
 * Joins lines into records where quotes hold line breaks, and finds a record in the middle of a
 * file.
 */
final class CsvRecords {
  private static final int MAX_MULTI_LINE_MEBIBYTES = 4;
  private static final int MAX_MULTI_LINE_BYTES = MAX_MULTI_LINE_MEBIBYTES << 20;
  private static final int FIRST_LOOK_BACK_BYTES = 80 << 10;
  private static final int LOOK_BACK_GROWTH = 8;
  private static final String QUOTE_ADVICE =
      "; if a backslash is ordinary text, set escape = '\"'; if quotes are, set quote = ''; to end every record with its line, set multiLine = 'false'";

  private final LineReader lines;
  private final CsvDialect dialect;
  private final CsvFields fields;

  CsvRecords(LineReader lines, CsvDialect dialect, CsvFields fields) {
    this.lines = lines;
    this.dialect = dialect;
    this.fields = fields;
  }

  /** Splits the record that starts with the current line; false for a blank line or a comment. */
  boolean split() throws IOException {
    if (isIgnored()) {
      return false;
    }
    if (!splitLine(false) || !dialect.multiLine()) {
      return true;
    }
    boolean open = true;
    while (open) {
      int passed = (int) (lines.nextOffset() - lines.offset());
      if (!lines.extend()) {
        throw lines.error("a quote opens here and is never closed" + QUOTE_ADVICE);
      }
      if (lines.end() - lines.start() > MAX_MULTI_LINE_BYTES) {
        throw lines.error(
            "a quoted field starts here and runs past the limit of "
                + MAX_MULTI_LINE_MEBIBYTES
                + " MiB for a record of several lines"
                + QUOTE_ADVICE);
      }
      open = fields.split(lines.data(), lines.start() + passed, lines.end(), true);
    }
    splitLine(false);
    if (fields.strayQuote) {
      throw lines.error(
          "a quote opens here and is not closed at the end of a field" + QUOTE_ADVICE);
    }
    return true;
  }

  private boolean isIgnored() {
    return lines.isBlank()
        ? ByteSearch.indexOf(lines.data(), lines.start(), lines.end(), dialect.separator())
            == lines.end()
        : lines.data()[lines.start()] == dialect.comment();
  }

  private boolean splitLine(boolean startsInQuotes) {
    return fields.split(lines.data(), lines.start(), lines.end(), startsInQuotes);
  }

  /**
   * Makes the next line the first record that starts at or after a position. The reader is at a
   * record's start before it.
   *
   * <p>An earlier line starts either inside quotes or outside. Both guesses are followed up to the
   * position, and if they agree by then, they are right. A guess that stays inside quotes past the
   * limit is dropped, since an earlier split fails if it is true.
   */
  void seek(long position) throws IOException {
    if (!dialect.multiLine() || dialect.quote() == CsvDialect.NONE) {
      lines.seek(position);
      return;
    }
    long firstRecord = lines.nextOffset();
    for (long lookBack = FIRST_LOOK_BACK_BYTES; ; lookBack *= LOOK_BACK_GROWTH) {
      boolean certain = position - lookBack <= firstRecord;
      lines.seek(certain ? firstRecord : position - lookBack);
      Guess outside = new Guess(false);
      Guess inside = new Guess(!certain);
      while (lines.nextOffset() < position && lines.next()) {
        outside.follow();
        inside.follow();
      }
      if (outside.isDropped() || inside.isDropped() || outside.inQuotes == inside.inQuotes) {
        Guess truth = inside.isDropped() ? outside : inside;
        while (truth.inQuotes && lines.next()) {
          truth.follow();
        }
        return;
      }
    }
  }

  private final class Guess {
    boolean inQuotes;
    private long recordStart = lines.nextOffset();
    private boolean dropped;

    Guess(boolean inQuotes) {
      this.inQuotes = inQuotes;
    }

    boolean isDropped() {
      return dropped;
    }

    void follow() {
      if (inQuotes) {
        dropped |= lines.offset() - recordStart > MAX_MULTI_LINE_BYTES;
      } else {
        recordStart = lines.offset();
      }
      byte quote = (byte) dialect.quote();
      if (ByteSearch.indexOf(lines.data(), lines.start(), lines.end(), quote, quote) < lines.end()
          && (inQuotes || !isIgnored())) {
        inQuotes = splitLine(inQuotes);
      }
    }
  }
}

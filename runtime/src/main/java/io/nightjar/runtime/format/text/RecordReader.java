package io.nightjar.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.text.TextOptions.Mode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchBuilder;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Turns the records that start in one range of a text file into batches. */
public abstract class RecordReader implements BatchSource {
  private static final int BATCH_TEXT_BYTES = 8 << 20;
  private static final int REPLACEMENT_CHARACTER = 0xFFFD;
  private static final int SHOWN_CHARACTERS = 120;

  protected final LineReader lines;
  protected final List<Field> columns;
  private final TextOptions options;
  private final LongAdder malformedRows;
  private final long splitStart;
  private final long splitEnd;
  private boolean started;
  private boolean finished;
  private int capacity = 256;
  private boolean rejected;

  protected RecordReader(Configuration configuration, ReadRequest request, TextOptions options)
      throws IOException {
    this.options = options;
    this.columns = request.fields();
    this.malformedRows = request.malformedRows();
    this.splitStart = request.start();
    boolean seekable = TextInput.isSeekable(request.file(), options);
    this.splitEnd =
        seekable && request.length() < request.file().length()
            ? splitStart + request.length()
            : Long.MAX_VALUE;
    this.finished = !seekable && splitStart > 0;
    this.lines = new LineReader(configuration, request.file(), options);
  }

  /** Appends the rows of the record that starts with the current line; it may have none. */
  protected abstract void readRecord(BatchBuilder batch) throws IOException;

  /** Reads what comes before the file's first record. */
  protected void readPreamble() throws IOException {
    skipLines(options.skippedLines());
  }

  protected final void skipLines(int count) throws IOException {
    int skipped = 0;
    while (skipped < count && lines.next()) {
      skipped++;
    }
  }

  /** Makes the next line the first record that starts at or after a position. */
  protected void seekRecord(long position) throws IOException {
    lines.seek(position);
  }

  @Override
  public final @Nullable Batch next() throws IOException {
    if (!started && !finished) {
      started = true;
      readPreamble();
      if (splitStart > lines.nextOffset()) {
        seekRecord(splitStart);
      }
    }
    if (finished) {
      return null;
    }
    BatchBuilder batch = new BatchBuilder(Field.types(columns), capacity);
    capacity = Batch.TARGET_ROWS;
    BitSet dropped = new BitSet();
    long batchEnd = lines.nextOffset() + BATCH_TEXT_BYTES;
    while (batch.size() < Batch.TARGET_ROWS && lines.nextOffset() < batchEnd) {
      if (lines.nextOffset() >= splitEnd || !lines.next()) {
        finished = true;
        break;
      }
      int firstRow = batch.size();
      rejected = false;
      readRecord(batch);
      if (rejected) {
        malformedRows.increment();
        if (options.mode() == Mode.DROPMALFORMED) {
          dropped.set(firstRow, batch.size());
        }
      }
    }
    if (dropped.isEmpty()) {
      return batch.build();
    }
    dropped.flip(0, batch.size());
    return batch.build().take(dropped.stream().toArray(), dropped.cardinality());
  }

  /** Fails, unless the table's mode says to go on. */
  protected final void malformed(String problem) throws IOException {
    if (options.mode() == Mode.FAILFAST) {
      throw lines.error(
          linesIntoRecord(),
          problem + ". To read what does not fit as NULL, set mode = 'PERMISSIVE'");
    }
    rejected = true;
  }

  /** How many lines below the current record's first the reader is. */
  protected int linesIntoRecord() {
    return 0;
  }

  /** Reports a value that is not of its type. */
  protected final void unfit(String column, DataType type, String value) throws IOException {
    malformed(
        options.mode() == Mode.FAILFAST
            ? "column %s holds %s, which is not a valid %s%s"
                .formatted(column, quote(value), type, advice(column, type, value))
            : "");
  }

  /** What may cure an unfit value, starting with a semicolon; or nothing. */
  protected String advice(String column, DataType type, String value) {
    return switch (type.kind()) {
      case DATE -> "; for dates not in the form yyyy-MM-dd, set dateFormat";
      case TIMESTAMP -> "; for times not in the form yyyy-MM-dd HH:mm:ss, set timestampFormat";
      case TIMESTAMP_NTZ ->
          "; for times not in the form yyyy-MM-dd HH:mm:ss, set timestampNTZFormat";
      default -> "";
    };
  }

  /** Appends a string from the current record. */
  protected final void appendString(
      String column, byte[] data, int start, int end, BytesVector.Builder target)
      throws IOException {
    if (!lines.isAscii()) {
      String decoded = new String(data, start, end - start, UTF_8);
      if (decoded.indexOf(REPLACEMENT_CHARACTER) >= 0
          && !ByteSearch.equals(data, start, end, decoded.getBytes(UTF_8))) {
        malformed(
            "column %s holds %s, which is not UTF-8; set the option encoding, for example to 'windows-1252'"
                .formatted(column, quote(decoded)));
        target.append(Bytes.of(decoded));
        return;
      }
    }
    target.appendBytes(data, start, end - start);
  }

  /** Text from a file, shortened and made safe for a terminal. */
  public static String quote(String text) {
    StringBuilder shown = new StringBuilder("'");
    text.codePoints()
        .limit(SHOWN_CHARACTERS)
        .forEach(
            character -> {
              if (Character.isISOControl(character)) {
                shown.append(
                    character == '\t'
                        ? "\\t"
                        : character == '\n' ? "\\n" : "\\%03o".formatted(character));
              } else {
                shown.appendCodePoint(character);
              }
            });
    return shown + (text.codePointCount(0, text.length()) > SHOWN_CHARACTERS ? "...'" : "'");
  }

  /** The usual separator, other than the given one, that the current line holds most often. */
  protected final Optional<String> otherSeparator(byte[] separator) {
    String line = lines.text();
    return Stream.of(",", ";", "\t", "|", "\001")
        .filter(other -> !Arrays.equals(other.getBytes(UTF_8), separator) && line.contains(other))
        .min(Comparator.comparingInt(other -> line.replace(other, "").length()))
        .map(RecordReader::quote);
  }

  @Override
  public final void close() throws IOException {
    lines.close();
  }
}

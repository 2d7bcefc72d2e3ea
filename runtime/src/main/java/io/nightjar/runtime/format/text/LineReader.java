package io.nightjar.runtime.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.io.LittleEndian;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/**
 * Reads a text file line by line. The current line is a range of a buffer that the next one reuses.
 */
public final class LineReader implements Closeable {
  private static final int MAX_LINE_MEBIBYTES = 64;
  private static final int BUFFER_BYTES = 1 << 18;
  private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  private final Configuration configuration;
  private final DataFile file;
  private final TextOptions options;
  private final TextInput input;
  private final byte lineEnd;
  private final byte otherLineEnd;

  private byte[] data;
  private long dataOffset;
  private int limit;
  private boolean exhausted;
  private int start;
  private int end;
  private int next;
  private long highBits;

  public LineReader(Configuration configuration, DataFile file, TextOptions options)
      throws IOException {
    this.configuration = configuration;
    this.file = file;
    this.options = options;
    this.lineEnd = options.lineEnd();
    this.otherLineEnd =
        lineEnd == '\n' || lineEnd == '\r' ? (byte) ('\n' + '\r' - lineEnd) : lineEnd;
    this.data = new byte[BUFFER_BYTES];
    this.input = new TextInput(configuration, file, options);
  }

  public DataFile file() {
    return file;
  }

  public byte[] data() {
    return data;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Where in the text the current line starts. */
  public long offset() {
    return dataOffset + start;
  }

  public long nextOffset() {
    return dataOffset + next;
  }

  /** If true, the current line is ASCII. */
  public boolean isAscii() {
    return (highBits & ByteSearch.HIGH_BITS) == 0;
  }

  public boolean isBlank() {
    return ByteSearch.skipBlanks(data, start, end) == end;
  }

  public String text() {
    return new String(data, start, end - start, UTF_8);
  }

  /** About how many bytes of the file the lines so far took. */
  double storedBytesUsed() {
    return (double) input.storedBytesRead()
        * (double) nextOffset()
        / (double) Math.max(1, dataOffset + limit);
  }

  /** Moves to the next line; false at the end. */
  public boolean next() throws IOException {
    start = next;
    highBits = 0;
    boolean found = extend();
    if (found && offset() == 0) {
      dropByteOrderMark();
    }
    return found;
  }

  /** Adds the line break and the line after it to the current line; false at the end. */
  public boolean extend() throws IOException {
    int at = findLineEnd(next);
    // The byte after a line's end is needed too, to tell CR from CRLF.
    while (at + 1 >= limit && !exhausted) {
      int scanned = at - start;
      fill();
      at = findLineEnd(start + scanned);
    }
    if (next == limit) {
      return false;
    }
    end = at;
    next = Math.min(limit, at + 1);
    if (next < limit && data[at] == '\r' && data[next] == '\n') {
      next++;
    }
    return true;
  }

  /** Makes the next line the first that starts at or after a position. */
  public void seek(long position) throws IOException {
    dataOffset = Math.max(0, position - 1);
    input.seek(dataOffset);
    start = 0;
    next = 0;
    limit = 0;
    exhausted = false;
    if (position > 0) {
      extend();
    }
  }

  private int findLineEnd(int from) {
    long ends = ByteSearch.repeat(lineEnd);
    long otherEnds = ByteSearch.repeat(otherLineEnd);
    byte[] bytes = data;
    long seen = 0;
    int at = from;
    for (int last = limit; at < last; at += Long.BYTES) {
      long word = LittleEndian.getLong(bytes, at);
      long found = ByteSearch.matches(word, ends) | ByteSearch.matches(word, otherEnds);
      seen |= word;
      if (found != 0) {
        at += Long.numberOfTrailingZeros(found) >>> 3;
        break;
      }
    }
    highBits |= seen;
    return Math.min(at, limit);
  }

  private void fill() throws IOException {
    int kept = limit - start;
    if (kept > MAX_LINE_MEBIBYTES << 20) {
      throw error(
          "the line is longer than the limit of "
              + MAX_LINE_MEBIBYTES
              + " MiB; if another character ends lines, set the option lineSep");
    }
    byte[] target =
        kept > data.length / 2
            ? new byte[Math.min(2 * data.length, (MAX_LINE_MEBIBYTES << 20) + BUFFER_BYTES)]
            : data;
    System.arraycopy(data, start, target, 0, kept);
    data = target;
    dataOffset += start;
    next -= start;
    end -= start;
    start = 0;
    // The last word stays free, so that searches can load whole words.
    int room = data.length - Long.BYTES - kept;
    int count = input.readNBytes(data, kept, room);
    limit = kept + count;
    exhausted = count < room;
  }

  private void dropByteOrderMark() throws IOException {
    if (ByteSearch.startsWith(data, start, end, UTF_8_MARK)) {
      start += UTF_8_MARK.length;
    } else if (end - start >= 2) {
      int firstBytes = ((data[start] & 0xFF) << 8) | (data[start + 1] & 0xFF);
      if (firstBytes == 0xFFFE || firstBytes == 0xFEFF) {
        throw error("the file is UTF-16 text; set the option encoding = 'UTF-16'");
      }
      if (firstBytes == 0x1F8B) {
        throw error("the file is compressed with gzip; give it a name that ends in .gz");
      }
    }
  }

  /** An error at the current line. Its number is found by reading the file again. */
  public UserException error(String problem) throws IOException {
    return error(0, problem);
  }

  UserException error(int linesFurther, String problem) throws IOException {
    long line = 1L + linesFurther;
    try (LineReader again = new LineReader(configuration, file, options)) {
      while (again.nextOffset() < offset() && again.next() && again.offset() < offset()) {
        line++;
      }
    }
    return new UserException(file.path() + ", line " + line + ": " + problem);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}

package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.error.UserException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** Walks the pages of a column's chunks. A page whose body nobody asks for is not decompressed. */
final class PageReader {
  private static final int HEADER_GUESS_BYTES = 1 << 10;
  private static final int READ_AHEAD_BYTES = 1 << 18;
  private static final int MAX_PAGE_BYTES = 1 << 30;

  private final ParquetInput input;
  private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;
  private long nextHeader;
  private long chunkEnd;
  private long bodyStart;

  private byte[] window = {};
  private long windowStart;
  private long windowEnd;
  private byte[] reused = {};

  PageReader(ParquetInput input) {
    this.input = input;
  }

  void start(ColumnMetaData chunk) {
    codec = chunk.codec;
    if (!PageCodecs.canRead(codec)) {
      throw new UserException(
          input.file().path()
              + " is compressed with "
              + codec
              + ", which is not supported; rewrite it with Snappy, Zstandard, gzip or LZ4");
    }
    nextHeader = Footer.start(chunk);
    chunkEnd = Math.min(input.file().length(), nextHeader + chunk.total_compressed_size);
  }

  PageHeader nextHeader() throws IOException {
    long left = chunkEnd - nextHeader;
    if (left <= 0 || nextHeader < 0) {
      throw new IllegalStateException("a column has fewer values than its row group");
    }
    // A header does not say how long it is, and may hold statistics of any size.
    for (int guess = HEADER_GUESS_BYTES; ; guess *= 32) {
      int length = (int) Math.min(guess, left);
      int at = buffer(nextHeader, length);
      ByteArrayInputStream encoded = new ByteArrayInputStream(window, at, length);
      try {
        PageHeader header = Util.readPageHeader(encoded);
        bodyStart = nextHeader + length - encoded.available();
        nextHeader = bodyStart + header.compressed_page_size;
        if (header.compressed_page_size < 0
            || nextHeader > input.file().length()
            || header.uncompressed_page_size > MAX_PAGE_BYTES) {
          throw new IllegalStateException("a page has an impossible size");
        }
        return header;
      } catch (IOException e) {
        if (length == left || guess > 1 << 24) {
          throw input.damaged(e);
        }
      }
    }
  }

  /**
   * Decompresses the page whose header was read last.
   *
   * @param kept whether vectors will point into the bytes; if not, the next page overwrites them
   */
  PageBytes body(PageHeader header, boolean kept) throws IOException {
    PageBytes stored = storedBytes(header.compressed_page_size);
    if (header.isSetCrc()
        && checksum(stored.data, stored.position, header.compressed_page_size) != header.crc) {
      throw new IllegalStateException("a page fails its checksum");
    }
    int size = header.uncompressed_page_size;
    if (!kept && reused.length < size + PageBytes.PADDING) {
      reused = new byte[size + (size >> 4) + PageBytes.PADDING];
    }
    byte[] page = kept ? new byte[size + PageBytes.PADDING] : reused;
    int levelBytes = 0;
    CompressionCodec pageCodec = codec;
    if (header.isSetData_page_header_v2()) {
      levelBytes =
          header.data_page_header_v2.repetition_levels_byte_length
              + header.data_page_header_v2.definition_levels_byte_length;
      System.arraycopy(stored.data, stored.advance(levelBytes), page, 0, levelBytes);
      pageCodec = header.data_page_header_v2.is_compressed ? codec : CompressionCodec.UNCOMPRESSED;
    }
    try {
      int expected = size - levelBytes;
      if (expected > 0
          && PageCodecs.decompress(pageCodec, stored, page, levelBytes, expected) != expected) {
        throw new IllegalStateException("a page is shorter than its header says");
      }
    } catch (IOException e) {
      throw input.damaged(e);
    }
    return new PageBytes(page, 0, size);
  }

  static int checksum(byte[] data, int start, int length) {
    CRC32 checksum = new CRC32();
    checksum.update(data, start, length);
    return (int) checksum.getValue();
  }

  private PageBytes storedBytes(int length) throws IOException {
    if (length > READ_AHEAD_BYTES / 2 && bodyStart + length > windowEnd) {
      return new PageBytes(input.readBriefly(bodyStart, length), 0, length);
    }
    int at = buffer(bodyStart, length);
    return new PageBytes(window, at, at + length);
  }

  /** Gets a range of the file into the window and returns where it is. */
  private int buffer(long position, int length) throws IOException {
    if (position < windowStart || position + length > windowEnd) {
      int size = (int) Math.max(length, Math.min(READ_AHEAD_BYTES, chunkEnd - position));
      if (window.length < size) {
        window = new byte[size];
      }
      input.read(position, window, size);
      windowStart = position;
      windowEnd = position + size;
    }
    return (int) (position - windowStart);
  }
}

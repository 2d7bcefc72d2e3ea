package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.LittleEndian;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** The encodings of format version 2. Each unpacks its whole page when it is opened. */
final class CompactDecoders {
  private CompactDecoders() {}

  static ValueDecoder runLengthBooleans(PageBytes page) {
    HybridDecoder runs = new HybridDecoder(page.lengthPrefixedSlice(), 1);
    return count -> {
      int[] bits = new int[count];
      runs.read(bits, 0, count);
      return new LongVector(count, null, Arrays.stream(bits).asLongStream().toArray());
    };
  }

  static ValueDecoder deltaIntegers(SchemaElement element, PageBytes page, int maxCount) {
    long[] values = readDeltas(page, maxCount);
    if (element.type == Type.INT32) {
      // The deltas of 32-bit values wrap around.
      Arrays.setAll(values, i -> (int) values[i]);
    }
    return new Unpacked(new LongVector(values.length, null, values));
  }

  static ValueDecoder deltaLengths(PageBytes page, int maxCount) {
    return new Unpacked(readLengthsAndBytes(page, maxCount));
  }

  static ValueDecoder deltaPrefixes(PageBytes page, int maxCount) {
    long[] prefixes = readDeltas(page, maxCount);
    BytesVector suffixes = readLengthsAndBytes(page, maxCount);
    int[] starts = new int[prefixes.length];
    int[] lengths = new int[prefixes.length];
    OutputBuffer text = new OutputBuffer();
    for (int i = 0; i < prefixes.length; i++) {
      if (prefixes[i] < 0 || prefixes[i] > (i == 0 ? 0 : lengths[i - 1])) {
        throw new IllegalStateException("a value shares more bytes than the one before it has");
      }
      starts[i] = text.size();
      text.write(text.data(), i == 0 ? 0 : starts[i - 1], (int) prefixes[i]);
      text.write(page.data, suffixes.starts()[i], suffixes.lengths()[i]);
      lengths[i] = text.size() - starts[i];
    }
    return new Unpacked(new BytesVector(starts.length, null, text.data(), starts, lengths));
  }

  static ValueDecoder byteStreamSplit(SchemaElement element, PageBytes page) {
    int width = PlainDecoders.width(element);
    int count = (page.end - page.position) / width;
    byte[] joined = new byte[count * width + PageBytes.PADDING];
    for (int stream = 0; stream < width; stream++) {
      int start = page.advance(count);
      for (int i = 0; i < count; i++) {
        joined[i * width + stream] = page.data[start + i];
      }
    }
    return PlainDecoders.create(element, new PageBytes(joined, 0, count * width));
  }

  private static BytesVector readLengthsAndBytes(PageBytes page, int maxCount) {
    long[] sizes = readDeltas(page, maxCount);
    int[] starts = new int[sizes.length];
    int[] lengths = new int[sizes.length];
    for (int i = 0; i < sizes.length; i++) {
      lengths[i] = (int) sizes[i];
      starts[i] = page.advance(lengths[i]);
    }
    return new BytesVector(sizes.length, null, page.data, starts, lengths);
  }

  private static long[] readDeltas(PageBytes page, int maxCount) {
    long blockSize = page.readVarint();
    long miniblocks = page.readVarint();
    long count = page.readVarint();
    long previous = page.readZigZag();
    if (count > maxCount || (count > 1 && (miniblocks <= 0 || blockSize < miniblocks))) {
      throw new IllegalStateException("a page of deltas has an impossible header");
    }
    long[] values = new long[(int) count];
    if (count > 0) {
      values[0] = previous;
    }
    for (int filled = 1; filled < count; ) {
      long minDelta = page.readZigZag();
      int widths = page.advance(miniblocks);
      long miniblockSize = blockSize / miniblocks;
      for (int miniblock = 0; miniblock < miniblocks && filled < count; miniblock++) {
        int width = page.data[widths + miniblock];
        long bit = 8L * page.advance(Math.min(miniblockSize * width / 8, page.end - page.position));
        for (long end = Math.min(count, filled + miniblockSize); filled < end; bit += width) {
          previous += minDelta + bitsAt(page.data, bit, width);
          values[filled++] = previous;
        }
      }
    }
    return values;
  }

  private static long bitsAt(byte[] data, long bit, int width) {
    int at = (int) (bit >>> 3);
    int shift = (int) (bit & 7);
    long value = LittleEndian.getLong(data, at) >>> shift;
    if (shift + width > Long.SIZE) {
      value |= (long) data[at + Long.BYTES] << (Long.SIZE - shift);
    }
    return width == Long.SIZE ? value : value & ((1L << width) - 1);
  }

  private static final class Unpacked implements ValueDecoder {
    private final Vector values;
    private int next;

    Unpacked(Vector values) {
      this.values = values;
    }

    @Override
    public Vector read(int count) {
      next += count;
      return Batch.of(values.size(), values).slice(next - count, count).column(0);
    }

    @Override
    public void skip(int count) {
      next += count;
    }
  }
}

package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.LittleEndian;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.SchemaElement;

/** The PLAIN encoding of each physical type. Vectors of bytes point into the page. */
final class PlainDecoders {
  private static final int INT96_BYTES = 12;

  private PlainDecoders() {}

  static ValueDecoder create(SchemaElement element, PageBytes page) {
    return switch (element.type) {
      case BOOLEAN -> new Booleans(page);
      case INT32 -> new Ints(page);
      case INT64 -> new Longs(page);
      case FLOAT -> count -> floats(page, count);
      case DOUBLE -> new Doubles(page);
      case BYTE_ARRAY -> count -> byteArrays(page, count);
      case INT96, FIXED_LEN_BYTE_ARRAY -> count -> fixed(page, count, width(element));
    };
  }

  /** The bytes of a value of fixed size. */
  static int width(SchemaElement element) {
    return switch (element.type) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> INT96_BYTES;
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> element.type_length;
    };
  }

  private static ByteBuffer view(PageBytes page, int count, int width) {
    return ByteBuffer.wrap(page.data, page.advance((long) count * width), count * width)
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  private static Vector floats(PageBytes page, int count) {
    int start = page.advance((long) count * Float.BYTES);
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = Float.intBitsToFloat(LittleEndian.getInt(page.data, start + i * Float.BYTES));
    }
    return new DoubleVector(count, null, values);
  }

  private static Vector byteArrays(PageBytes page, int count) {
    byte[] data = page.data;
    int[] starts = new int[count];
    int[] lengths = new int[count];
    int at = page.position;
    int signs = 0;
    for (int i = 0; i < count; i++) {
      int length = LittleEndian.getInt(data, at);
      starts[i] = at + Integer.BYTES;
      lengths[i] = length;
      at += Integer.BYTES + length;
      signs |= length;
    }
    page.advance(signs < 0 ? -1 : (long) at - page.position);
    return new BytesVector(count, null, data, starts, lengths);
  }

  private static Vector fixed(PageBytes page, int count, int width) {
    int start = page.advance((long) count * width);
    int[] starts = new int[count];
    int[] lengths = new int[count];
    for (int i = 0; i < count; i++) {
      starts[i] = start + i * width;
      lengths[i] = width;
    }
    return new BytesVector(count, null, page.data, starts, lengths);
  }

  private static final class Booleans implements ValueDecoder {
    private final PageBytes page;
    private long bit;

    Booleans(PageBytes page) {
      this.page = page;
      this.bit = 8L * page.position;
    }

    @Override
    public Vector read(int count) {
      long[] values = new long[count];
      for (int i = 0; i < count; i++, bit++) {
        values[i] = ((long) page.data[(int) (bit >>> 3)] >>> (bit & 7)) & 1;
      }
      return new LongVector(count, null, values);
    }
  }

  private record Ints(PageBytes page) implements ValueDecoder {
    @Override
    public Vector read(int count) {
      byte[] data = page.data;
      int start = page.advance((long) count * Integer.BYTES);
      long[] values = new long[count];
      for (int i = 0; i < count; i++) {
        values[i] = LittleEndian.getInt(data, start + i * Integer.BYTES);
      }
      return new LongVector(count, null, values);
    }

    @Override
    public Vector gather(int count, int[] positions, int picks) {
      byte[] data = page.data;
      int start = page.advance((long) count * Integer.BYTES);
      long[] values = new long[picks];
      for (int i = 0; i < picks; i++) {
        values[i] = LittleEndian.getInt(data, start + positions[i] * Integer.BYTES);
      }
      return new LongVector(picks, null, values);
    }

    @Override
    public void skip(int count) {
      page.advance((long) count * Integer.BYTES);
    }
  }

  private record Longs(PageBytes page) implements ValueDecoder {
    @Override
    public Vector read(int count) {
      ByteBuffer view = view(page, count, Long.BYTES);
      long[] values = new long[count];
      view.asLongBuffer().get(values);
      return new LongVector(count, null, values);
    }

    @Override
    public Vector gather(int count, int[] positions, int picks) {
      byte[] data = page.data;
      int start = page.advance((long) count * Long.BYTES);
      long[] values = new long[picks];
      for (int i = 0; i < picks; i++) {
        values[i] = LittleEndian.getLong(data, start + positions[i] * Long.BYTES);
      }
      return new LongVector(picks, null, values);
    }

    @Override
    public void skip(int count) {
      page.advance((long) count * Long.BYTES);
    }
  }

  private record Doubles(PageBytes page) implements ValueDecoder {
    @Override
    public Vector read(int count) {
      ByteBuffer view = view(page, count, Double.BYTES);
      double[] values = new double[count];
      view.asDoubleBuffer().get(values);
      return new DoubleVector(count, null, values);
    }

    @Override
    public void skip(int count) {
      page.advance((long) count * Double.BYTES);
    }
  }
}

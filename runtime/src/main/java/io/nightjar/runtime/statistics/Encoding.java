package io.nightjar.runtime.statistics;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.vector.Bytes;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.StreamCorruptedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statistics as bytes. The file that holds them carries the version and the checksum. */
public final class Encoding {
  private static final int NULL = 0;
  private static final int LONG = 1;
  private static final int DOUBLE = 2;
  private static final int WIDE = 3;
  private static final int BYTES = 4;

  private Encoding() {}

  /** Writes one item. */
  public interface Writer<T> {
    void write(DataOutputStream output, T item) throws IOException;
  }

  /** Reads one item. */
  public interface Reader<T> {
    T read(DataInputStream input) throws IOException;
  }

  public static <T> void writeList(DataOutputStream output, Collection<T> items, Writer<T> writer)
      throws IOException {
    output.writeInt(items.size());
    for (T item : items) {
      writer.write(output, item);
    }
  }

  public static <T> List<T> readList(DataInputStream input, Reader<T> reader) throws IOException {
    List<T> items = new ArrayList<>();
    for (int remaining = input.readInt(); remaining > 0; remaining--) {
      items.add(reader.read(input));
    }
    return List.copyOf(items);
  }

  public static void writeBytes(DataOutputStream output, Bytes bytes) throws IOException {
    output.writeInt(bytes.length());
    output.write(bytes.data(), bytes.start(), bytes.length());
  }

  public static Bytes readBytes(DataInputStream input) throws IOException {
    return Bytes.of(input.readNBytes(input.readInt()));
  }

  public static void writeText(DataOutputStream output, String text) throws IOException {
    writeBytes(output, Bytes.of(text));
  }

  public static String readText(DataInputStream input) throws IOException {
    return readBytes(input).toString();
  }

  public static void writeDistribution(DataOutputStream output, Distribution distribution)
      throws IOException {
    output.writeDouble(distribution.nullFraction());
    output.writeInt(distribution.frequent().size());
    for (Distribution.Frequent frequent : distribution.frequent()) {
      writeValue(output, frequent.value());
      output.writeDouble(frequent.share());
    }
    writeList(output, distribution.histogram().bounds(), DataOutputStream::writeDouble);
  }

  public static Distribution readDistribution(DataInputStream input) throws IOException {
    return new Distribution(
        input.readDouble(),
        readList(
            input,
            item -> new Distribution.Frequent(requireNonNull(readValue(item)), item.readDouble())),
        new Histogram(readList(input, DataInputStream::readDouble)));
  }

  static void writeValue(DataOutputStream output, @Nullable Object value) throws IOException {
    if (value == null) {
      output.writeByte(NULL);
    } else if (value instanceof Long number) {
      output.writeByte(LONG);
      output.writeLong(number);
    } else if (value instanceof Double number) {
      output.writeByte(DOUBLE);
      output.writeDouble(number);
    } else if (value instanceof BigInteger number) {
      output.writeByte(WIDE);
      writeBytes(output, Bytes.of(number.toByteArray()));
    } else {
      output.writeByte(BYTES);
      writeBytes(output, (Bytes) value);
    }
  }

  static @Nullable Object readValue(DataInputStream input) throws IOException {
    return switch (input.readByte()) {
      case NULL -> null;
      case LONG -> Long.valueOf(input.readLong());
      case DOUBLE -> Double.valueOf(input.readDouble());
      case WIDE -> new BigInteger(readBytes(input).data());
      case BYTES -> readBytes(input);
      default -> throw new StreamCorruptedException("holds a value of an unknown kind");
    };
  }
}

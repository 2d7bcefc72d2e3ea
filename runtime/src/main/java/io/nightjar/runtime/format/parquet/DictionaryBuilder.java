package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.LittleEndian;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.DoubleVector;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives each distinct number or string of a column chunk a code, in order of appearance. */
final class DictionaryBuilder {
  private static final long MIXER = 0x9E37_79B9_7F4A_7C15L;

  /** Covers the dates up to 2059. */
  private static final int SMALL_NUMBERS = 1 << 15;

  private static final int INITIAL_SLOTS = 64;
  private static final int PACKED_BYTES = Long.BYTES - 1;

  private final Storage storage;

  /** One more than the code in each slot, or 0. */
  private int[] slots = new int[INITIAL_SLOTS];

  private int shift = Long.SIZE - Integer.numberOfTrailingZeros(INITIAL_SLOTS);

  /** By code: a number's bits, a short string packed with its length, or a long string's hash. */
  private long[] keys = new long[INITIAL_SLOTS];

  private int size;
  private final OutputBuffer text = new OutputBuffer();
  private int[] starts = new int[INITIAL_SLOTS];
  private int[] lengths = new int[INITIAL_SLOTS];

  // One more than our code, or 0, for each small number or each entry of the input's dictionary.
  private @Nullable BytesVector inputDictionary;
  private int[] translations = {};

  DictionaryBuilder(Storage storage) {
    this.storage = storage;
  }

  int size() {
    return size;
  }

  long sizeInBytes() {
    return (long) size * Long.BYTES + text.size();
  }

  /** The entries so far. */
  Vector entries() {
    return switch (storage) {
      case BYTES -> new BytesVector(size, null, text.data(), starts, lengths);
      case DOUBLE ->
          new DoubleVector(
              size,
              null,
              Arrays.stream(keys, 0, size).mapToDouble(Double::longBitsToDouble).toArray());
      default -> new LongVector(size, null, keys);
    };
  }

  void encode(Vector values, int[] codes) {
    int count = values.size();
    if (values instanceof LongVector longs) {
      encodeLongs(longs.values(), count, codes);
    } else if (values instanceof DoubleVector doubles) {
      double[] numbers = doubles.values();
      for (int i = 0; i < count; i++) {
        codes[i] = codeOf(Double.doubleToRawLongBits(numbers[i]));
      }
    } else {
      encodeBytes((BytesVector) values, codes);
    }
  }

  private void encodeLongs(long[] numbers, int count, int[] codes) {
    if (translations.length == 0 && count >= Batch.TARGET_ROWS / 4) {
      translations = new int[SMALL_NUMBERS];
    }
    int[] known = translations;
    for (int i = 0; i < count; i++) {
      long number = numbers[i];
      if (number < 0 || number >= known.length) {
        codes[i] = codeOf(number);
      } else {
        if (known[(int) number] == 0) {
          known[(int) number] = 1 + codeOf(number);
        }
        codes[i] = known[(int) number] - 1;
      }
    }
  }

  private void encodeBytes(BytesVector values, int[] codes) {
    BytesVector.Coding coding = values.coding();
    if (coding == null || coding.dictionary().size() > 16L * values.size()) {
      for (int i = 0; i < values.size(); i++) {
        codes[i] = codeOf(values.data(), values.starts()[i], values.lengths()[i]);
      }
      return;
    }
    if (coding.dictionary() != inputDictionary) {
      inputDictionary = coding.dictionary();
      translations = new int[inputDictionary.size()];
    }
    int[] inputCodes = coding.codes();
    for (int i = 0; i < values.size(); i++) {
      if (translations[inputCodes[i]] == 0) {
        translations[inputCodes[i]] =
            1 + codeOf(values.data(), values.starts()[i], values.lengths()[i]);
      }
      codes[i] = translations[inputCodes[i]] - 1;
    }
  }

  private int codeOf(long key) {
    for (int slot = home(key); ; slot = (slot + 1) & (slots.length - 1)) {
      int code = slots[slot] - 1;
      if (code < 0) {
        return add(slot, key);
      }
      if (keys[code] == key) {
        return code;
      }
    }
  }

  private int codeOf(byte[] data, int start, int length) {
    long key = keyOf(data, start, length);
    for (int slot = home(key); ; slot = (slot + 1) & (slots.length - 1)) {
      int code = slots[slot] - 1;
      if (code < 0) {
        starts[size] = text.size();
        lengths[size] = length;
        text.write(data, start, length);
        return add(slot, key);
      }
      if (keys[code] == key
          && (length <= PACKED_BYTES
              || Arrays.equals(
                  text.data(),
                  starts[code],
                  starts[code] + lengths[code],
                  data,
                  start,
                  start + length))) {
        return code;
      }
    }
  }

  /** Hashes are negative, so they never equal a packed string. */
  private static long keyOf(byte[] data, int start, int length) {
    long key = length;
    if (length <= PACKED_BYTES) {
      if (start <= data.length - Long.BYTES) {
        return (LittleEndian.getLong(data, start) & ((1L << (8 * length)) - 1)) | (key << 56);
      }
      key <<= 56;
      for (int i = 0; i < length; i++) {
        key |= (data[start + i] & 0xFFL) << (8 * i);
      }
      return key;
    }
    int lastWord = start + length - Long.BYTES;
    for (int at = start; at < lastWord; at += Long.BYTES) {
      key = Long.rotateLeft((key ^ LittleEndian.getLong(data, at)) * MIXER, 29);
    }
    return Long.rotateLeft((key ^ LittleEndian.getLong(data, lastWord)) * MIXER, 29)
        | Long.MIN_VALUE;
  }

  private int home(long key) {
    return (int) (((key ^ (key >>> 32)) * MIXER) >>> shift);
  }

  private int add(int slot, long key) {
    keys[size] = key;
    slots[slot] = ++size;
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, 2 * size);
      if (storage == Storage.BYTES) {
        starts = Arrays.copyOf(starts, 2 * size);
        lengths = Arrays.copyOf(lengths, 2 * size);
      }
    }
    if (4 * size > slots.length) {
      rehash();
    }
    return size - 1;
  }

  private void rehash() {
    slots = new int[2 * slots.length];
    shift--;
    for (int code = 0; code < size; code++) {
      int slot = home(keys[code]);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = code + 1;
    }
  }
}

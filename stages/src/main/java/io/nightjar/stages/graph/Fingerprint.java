package io.nightjar.stages.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.vector.Bytes;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Names a tree of records by its content, the same in every process. */
public final class Fingerprint {
  private static final int ID_BYTES = 10;
  private static final ClassValue<List<RecordComponent>> COMPONENTS =
      new ClassValue<>() {
        @Override
        protected List<RecordComponent> computeValue(Class<?> type) {
          return List.of(type.getRecordComponents());
        }
      };

  private final MessageDigest digest;

  private Fingerprint(MessageDigest digest) {
    this.digest = digest;
  }

  public static String of(Object value) {
    try {
      Fingerprint fingerprint = new Fingerprint(MessageDigest.getInstance("SHA-256"));
      fingerprint.add(value);
      return HexFormat.of().formatHex(fingerprint.digest.digest(), 0, ID_BYTES);
    } catch (ReflectiveOperationException | NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  // Java's serialized form would not do: it depends on which equal objects are shared.
  private void add(@Nullable Object value) throws ReflectiveOperationException {
    if (value instanceof Record) {
      addText('r', value.getClass().getName());
      for (RecordComponent component : COMPONENTS.get(value.getClass())) {
        add(component.getAccessor().invoke(value));
      }
    } else if (value instanceof Collection<?> items) {
      addText('c', Integer.toString(items.size()));
      for (Object item : items) {
        add(item);
      }
    } else if (value instanceof Map<?, ?> map) {
      add(map.keySet());
      add(map.values());
    } else if (value instanceof Bytes bytes) {
      addBytes('b', bytes.toArray());
    } else {
      addText(value == null ? 'n' : 'v', String.valueOf(value));
    }
  }

  private void addText(char kind, String text) {
    addBytes(kind, text.getBytes(UTF_8));
  }

  private void addBytes(char kind, byte[] bytes) {
    digest.update(
        ByteBuffer.allocate(Character.BYTES + Integer.BYTES)
            .putChar(kind)
            .putInt(bytes.length)
            .array());
    digest.update(bytes);
  }
}

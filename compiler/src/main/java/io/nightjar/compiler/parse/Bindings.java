package io.nightjar.compiler.parse;

import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map that shares all but its newest entry with the one that it was made from, so that
 * each statement of a script can keep the state before it.
 */
public final class Bindings<V> {
  private final @Nullable Bindings<V> earlier;
  private final String key;
  private final @Nullable V value;

  private Bindings(@Nullable Bindings<V> earlier, String key, @Nullable V value) {
    this.earlier = earlier;
    this.key = key;
    this.value = value;
  }

  static <V> Bindings<V> empty() {
    return new Bindings<>(null, "", null);
  }

  /** A null value removes the key. */
  Bindings<V> with(String newKey, @Nullable V newValue) {
    return new Bindings<>(this, newKey, newValue);
  }

  public Optional<V> get(String wanted) {
    for (Bindings<V> entry = this; entry != null; entry = entry.earlier) {
      if (entry.key.equals(wanted)) {
        return Optional.ofNullable(entry.value);
      }
    }
    return Optional.empty();
  }

  /** The entries, in order of key. */
  public Map<String, V> toMap() {
    Map<String, V> entries = new TreeMap<>();
    Set<String> seen = new HashSet<>();
    for (Bindings<V> entry = this; entry != null; entry = entry.earlier) {
      if (seen.add(entry.key) && entry.value != null) {
        entries.put(entry.key, entry.value);
      }
    }
    return entries;
  }
}

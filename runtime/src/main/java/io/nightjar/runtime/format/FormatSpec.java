package io.nightjar.runtime.format;

import java.io.Serializable;
import java.util.Collections;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/**
 * How a table's files are encoded.
 *
 * @param name {@code parquet}, {@code avro}, {@code csv}, {@code json}, {@code text} (a line a row)
 *     or {@code hivetext}
 * @param options Spark's data source options, or Hive's SerDe and table properties, with keys in
 *     lower case and in order
 */
public record FormatSpec(String name, Map<String, String> options) implements Serializable {
  public FormatSpec {
    Map<String, String> sorted = new TreeMap<>();
    options.forEach((key, value) -> sorted.put(key.toLowerCase(Locale.ROOT), value));
    options = Collections.unmodifiableMap(sorted);
  }

  public static FormatSpec of(String name) {
    return new FormatSpec(name, Map.of());
  }
}

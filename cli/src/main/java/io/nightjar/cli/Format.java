package io.nightjar.cli;

import io.nightjar.runtime.format.FormatSpec;
import java.util.Locale;
import java.util.Map;

/** How rows are printed or written. */
enum Format {
  TABLE,
  CSV,
  TSV,
  JSON,
  AVRO,
  PARQUET,
  ORC;

  boolean isPrintable() {
    return this == TABLE || this == CSV || this == TSV || this == JSON;
  }

  /** The format of files under {@code --output}. */
  FormatSpec ofFiles() {
    return switch (this) {
      case TSV -> new FormatSpec("csv", Map.of("sep", "\t"));
      case JSON ->
          new FormatSpec("json", Map.of("ignoreNullFields", "false", "isoTimestamps", "false"));
      default -> FormatSpec.of(toString());
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

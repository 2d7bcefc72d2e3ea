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
    return this == TSV ? new FormatSpec("csv", Map.of("sep", "\t")) : FormatSpec.of(toString());
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

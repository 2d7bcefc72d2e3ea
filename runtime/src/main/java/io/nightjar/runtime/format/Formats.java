package io.nightjar.runtime.format;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.avro.AvroFormat;
import io.nightjar.runtime.format.csv.CsvFormat;
import io.nightjar.runtime.format.hivetext.HiveTextFormat;
import io.nightjar.runtime.format.io.Options;
import io.nightjar.runtime.format.json.JsonFormat;
import io.nightjar.runtime.format.orc.OrcFormat;
import io.nightjar.runtime.format.parquet.ParquetFormat;
import io.nightjar.runtime.format.text.LinesFormat;
import java.util.Locale;

/** The file formats by name. */
public final class Formats {
  private Formats() {}

  /**
   * The format with its options applied. Options that are wrong or unsupported are refused here.
   */
  public static FileFormat of(FormatSpec spec) {
    Options options = new Options(spec);
    options.refuseUnless("false", "ignoreCorruptFiles", "ignoreMissingFiles");
    return switch (spec.name().toLowerCase(Locale.ROOT)) {
      case "parquet" -> new ParquetFormat(options);
      case "avro" -> new AvroFormat(options);
      case "orc" -> new OrcFormat(options);
      case "csv" -> CsvFormat.spark(options);
      case "opencsv" -> CsvFormat.openCsv(options);
      case "hivetext" -> new HiveTextFormat(options);
      case "json" -> new JsonFormat(options);
      case "text" -> new LinesFormat(options);
      default ->
          throw new UserException(
              "the file format "
                  + spec.name()
                  + " is not supported; use parquet, orc, avro, csv, json, text or Hive's TEXTFILE");
    };
  }
}

package io.nightjar.compiler.parse;

import io.nightjar.runtime.error.UserException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The names that Spark and Hive have for file formats, and ours. */
public final class StorageFormats {
  public static final String PARQUET = "parquet";
  public static final String HIVE_TEXT = "hivetext";
  public static final String OPEN_CSV = "opencsv";

  private static final Set<String> PROVIDERS =
      Set.of(PARQUET, "avro", "orc", "csv", "json", "text");
  private static final Map<String, String> STORED_AS =
      Map.of(
          "parquet",
          PARQUET,
          "parquetfile",
          PARQUET,
          "avro",
          "avro",
          "avrofile",
          "avro",
          "orc",
          "orc",
          "orcfile",
          "orc",
          "textfile",
          HIVE_TEXT,
          "jsonfile",
          "json");
  private static final Map<String, String> CLASSES =
      Map.ofEntries(
          Map.entry("lazysimpleserde", HIVE_TEXT),
          Map.entry("textinputformat", HIVE_TEXT),
          Map.entry("opencsvserde", OPEN_CSV),
          Map.entry("jsonserde", "json"),
          Map.entry("avroserde", "avro"),
          Map.entry("avrocontainerinputformat", "avro"),
          Map.entry("parquethiveserde", PARQUET),
          Map.entry("mapredparquetinputformat", PARQUET),
          Map.entry("deprecatedparquetinputformat", PARQUET),
          Map.entry("orcserde", "orc"),
          Map.entry("orcinputformat", "orc"));

  private StorageFormats() {}

  /** Whether {@code name.`/path`} queries files in place. */
  public static boolean isProvider(String name) {
    return PROVIDERS.contains(name.toLowerCase(Locale.ROOT));
  }

  /** The format of {@code USING name}, which may be a package's name. */
  static String ofProvider(String name) {
    if (!isProvider(lastPart(name))) {
      throw new UserException(
          "USING " + name + " is not supported. The formats are " + providerNames());
    }
    return lastPart(name);
  }

  /** The format of {@code STORED AS name}. */
  static String ofStoredAs(String name) {
    String format = STORED_AS.get(name.toLowerCase(Locale.ROOT));
    if (format == null) {
      throw new UserException(
          "STORED AS "
              + name
              + " is not supported. The formats are AVRO, JSONFILE, ORC, PARQUET, TEXTFILE");
    }
    return format;
  }

  /** The format of a SerDe or an input format. */
  static String ofClass(String name) {
    String format = CLASSES.get(lastPart(name));
    if (format == null) {
      throw new UserException("The storage class " + name + " is not supported");
    }
    return format;
  }

  /** Whether a SerDe's rows are the lines of a text file. */
  static boolean isLineBased(String format) {
    return !format.equals(PARQUET) && !format.equals("avro") && !format.equals("orc");
  }

  /** Whether a file tells its columns apart by their order and not by their names. */
  public static boolean isPositional(String format) {
    return isLineBased(format) && !format.equals("json");
  }

  public static String providerNames() {
    return String.join(", ", new TreeSet<>(PROVIDERS));
  }

  /** The class that names a format which USING cannot. */
  public static Optional<String> serde(String format) {
    return Optional.ofNullable(
            Map.of(HIVE_TEXT, "lazy.LazySimpleSerDe", OPEN_CSV, "OpenCSVSerde").get(format))
        .map(name -> "org.apache.hadoop.hive.serde2." + name);
  }

  private static String lastPart(String name) {
    return name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
  }
}

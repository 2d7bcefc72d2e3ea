package io.nightjar.compiler.parse;

import io.nightjar.catalog.DirectorySnapshot;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.FormatSpec;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of {@code --conf} and {@code SET}. A setting of Spark or Hive is obeyed where it has a
 * meaning here, refused where ignoring it would change rows, and otherwise passed over.
 */
public final class Settings {
  static final Settings NONE = new Settings(Bindings.empty());
  static final String TIME_ZONE = "spark.sql.session.timeZone";

  private static final String ANSI = "spark.sql.ansi.enabled";
  private static final String ASSIGNMENT_POLICY = "spark.sql.storeAssignmentPolicy";
  private static final String MAP_KEY_POLICY = "spark.sql.mapKeyDedupPolicy";
  private static final String SPARK_FORMAT = "spark.sql.sources.default";
  private static final String HIVE_FORMAT = "hive.default.fileformat";
  private static final String HADOOP_PREFIX = "spark.hadoop.";
  private static final String QUEUE = "mapreduce.job.queuename";
  private static final Set<String> QUEUE_ALIASES =
      Set.of("mapred.job.queue.name", "tez.queue.name", "spark.yarn.queue");

  /** The values that are accepted, for the settings that have others which would change rows. */
  private static final Map<String, String> ACCEPTED =
      Map.ofEntries(
          Map.entry(ANSI, "true|false"),
          Map.entry(ASSIGNMENT_POLICY, "ANSI|LEGACY"),
          Map.entry("spark.sql.caseSensitive", "false"),
          Map.entry(MAP_KEY_POLICY, "EXCEPTION|LAST_WIN"),
          Map.entry("spark.sql.sources.partitionOverwriteMode", "dynamic"),
          Map.entry("spark.sql.timestampType", "TIMESTAMP_LTZ"),
          Map.entry("spark.sql.decimalOperations.allowPrecisionLoss", "true"),
          Map.entry("spark.sql.ansi.doubleQuotedIdentifiers", "false"),
          Map.entry("spark.sql.ansi.relationPrecedence", "false"),
          Map.entry("spark.sql.parser.escapedStringLiterals", "false"),
          Map.entry("spark.sql.parser.quotedRegexColumnNames", "false"),
          Map.entry("spark.sql.groupByOrdinal", "true"),
          Map.entry("spark.sql.orderByOrdinal", "true"),
          Map.entry("spark.sql.groupByAliases", "true"),
          Map.entry("spark.sql.variable.substitute", "true"),
          Map.entry("spark.sql.function.concatBinaryAsString", "false"),
          Map.entry("spark.sql.function.eltOutputAsString", "false"),
          Map.entry("spark.sql.files.ignoreCorruptFiles", "false"),
          Map.entry("spark.sql.files.ignoreMissingFiles", "false"),
          Map.entry("spark.sql.parquet.binaryAsString", "false"),
          Map.entry("spark.sql.parquet.int96TimestampConversion", "false"),
          Map.entry("spark.sql.jsonGenerator.ignoreNullFields", "true"),
          Map.entry("spark.sql.legacy.timeParserPolicy", "CORRECTED|EXCEPTION"),
          Map.entry("spark.sql.legacy.ctePrecedencePolicy", "CORRECTED|EXCEPTION"),
          Map.entry("spark.sql.legacy.createHiveTableByDefault", "true|false"),
          Map.entry("hive.variable.substitute", "true"),
          Map.entry("hive.support.quoted.identifiers", "column"),
          Map.entry("hive.exec.default.partition.name", "__HIVE_DEFAULT_PARTITION__"),
          Map.entry("hive.local.time.zone", "LOCAL"),
          Map.entry("parquet.column.index.access", "false"),
          Map.entry("orc.force.positional.evolution", "false"),
          Map.entry("textinputformat.record.delimiter", ""),
          Map.entry("serialization.null.format", ""));

  private final Bindings<String> values;

  private Settings(Bindings<String> values) {
    this.values = values;
  }

  /** Sets a value, or with null removes it. */
  Settings with(String key, @Nullable String value) {
    String plainKey = key.startsWith(HADOOP_PREFIX) ? key.substring(HADOOP_PREFIX.length()) : key;
    Settings changed =
        new Settings(values.with(QUEUE_ALIASES.contains(plainKey) ? QUEUE : plainKey, value));
    if (value != null) {
      String accepted =
          plainKey.contains("RebaseModeIn")
              ? "CORRECTED|EXCEPTION"
              : ACCEPTED.getOrDefault(
                  plainKey, plainKey.startsWith("spark.sql.legacy.") ? "false" : value);
      if (!accepted.equals(value)
          && Stream.of(accepted.split("\\|", -1)).noneMatch(value::equalsIgnoreCase)) {
        throw new UserException(
            key
                + "="
                + value
                + " is not supported, and ignoring it could change rows"
                + (accepted.isEmpty() ? "" : ". It can be " + accepted.replace("|", " or ")));
      }
      switch (plainKey) {
        case TIME_ZONE -> changed.zone();
        case SPARK_FORMAT -> StorageFormats.ofProvider(value);
        case HIVE_FORMAT -> StorageFormats.ofStoredAs(value);
        default -> {}
      }
    }
    return changed;
  }

  public Optional<String> get(String key) {
    return values.get(key);
  }

  private boolean is(String key, String value) {
    return get(key).filter(value::equalsIgnoreCase).isPresent();
  }

  ZoneId zone() {
    Optional<String> zone = get(TIME_ZONE);
    try {
      // Spark also takes an offset with an hour of one digit.
      return zone.isEmpty()
          ? ZoneOffset.UTC
          : ZoneId.of(zone.get().replaceFirst("([+-])(\\d):", "$10$2:"), ZoneId.SHORT_IDS);
    } catch (DateTimeException e) {
      throw new UserException(
          "Unknown time zone `"
              + zone.orElse("")
              + "`. Use a name such as Europe/Paris or an offset such as +02:00",
          e);
    }
  }

  boolean ansi() {
    return !is(ANSI, "false");
  }

  boolean lastMapKeyWins() {
    return is(MAP_KEY_POLICY, "LAST_WIN");
  }

  /** Whether an insert may cast any value that CAST could. */
  public boolean castsFreelyOnInsert() {
    return is(ASSIGNMENT_POLICY, "LEGACY");
  }

  public boolean infersPartitionTypes() {
    return !is("spark.sql.sources.partitionColumnTypeInference.enabled", "false");
  }

  private boolean listsRecursively() {
    return is("mapreduce.input.fileinputformat.input.dir.recursive", "true")
        || is("mapred.input.dir.recursive", "true");
  }

  /** The format of a table that names none. */
  public String defaultFormat() {
    return get(HIVE_FORMAT)
        .map(StorageFormats::ofStoredAs)
        .or(() -> get(SPARK_FORMAT).map(StorageFormats::ofProvider))
        .orElse(
            is("spark.sql.legacy.createHiveTableByDefault", "true")
                ? StorageFormats.HIVE_TEXT
                : StorageFormats.PARQUET);
  }

  /** The format with the options that these settings give where it has none of its own. */
  public FormatSpec appliedTo(FormatSpec format) {
    Map<String, String> options = new TreeMap<>(format.options());
    if (Stream.of(
            "compression", "codec", "parquet.compression", "orc.compress", "avro.output.codec")
        .noneMatch(options::containsKey)) {
      compression(format.name())
          .ifPresent(codec -> options.put("compression", codec.toLowerCase(Locale.ROOT)));
    }
    get("spark.sql." + format.name() + ".mergeSchema")
        .ifPresent(merge -> options.putIfAbsent("mergeschema", merge));
    if (listsRecursively()) {
      options.putIfAbsent(DirectorySnapshot.RECURSIVE, "true");
    }
    return new FormatSpec(format.name(), options);
  }

  private Optional<String> compression(String format) {
    if (!StorageFormats.isLineBased(format)) {
      String hiveKey =
          format.equals("orc")
              ? "orc.compress"
              : format.equals("avro") ? "avro.output.codec" : "parquet.compression";
      return get("spark.sql." + format + ".compression.codec").or(() -> get(hiveKey));
    } else if (!is("hive.exec.compress.output", "true")) {
      return Optional.empty();
    }
    String codec =
        get("mapreduce.output.fileoutputformat.compress.codec")
            .or(() -> get("mapred.output.compression.codec"))
            .orElse("DefaultCodec");
    return Optional.of(
        codec
            .replaceFirst(".*\\.", "")
            .replace("Codec", "")
            .replace("Default", "deflate")
            .replace("ZStandard", "zstd"));
  }

  /** The settings that are meant for the scheduler and Hadoop. Those that tune jobs are not. */
  Map<String, String> forRun() {
    Map<String, String> run = values.toMap();
    run.keySet()
        .removeIf(
            key ->
                !key.equals(QUEUE)
                    && !key.startsWith("nightjar.")
                    && !key.startsWith("fs.")
                    && !key.startsWith("dfs."));
    return run;
  }
}

package io.nightjar.catalog;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Formats;
import io.nightjar.runtime.format.PartitionPaths;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds the partitions and columns of files that no definition describes. */
public final class FilesInPlace {
  private static final String BASE_PATH = "basepath";

  /**
   * Enough to infer columns from, since formats open only a few of the files that they are given.
   */
  private static final int SAMPLED_SLICES = 20;

  private static final Pattern WHOLE_NUMBER = Pattern.compile("[+-]?\\d+");
  private static final Map<DataType, Pattern> SPELLINGS = spellings();

  private final FileListing listing;
  private final Session session;
  private final boolean infersTypes;

  /** Unless their types are inferred, partition columns that are not declared are strings. */
  public FilesInPlace(FileListing listing, Session session, boolean infersTypes) {
    this.listing = listing;
    this.session = session;
    this.infersTypes = infersTypes;
  }

  /**
   * The files at a qualified path or glob.
   *
   * @param declared the columns, partition ones too, or none to have them inferred
   */
  public DirectorySnapshot open(
      String name, String location, FormatSpec format, List<Field> declared) throws IOException {
    Map<String, String> leaves = leaves(location, format);
    List<Field> partitionColumns = partitionColumns(leaves, declared);
    List<TableSnapshot.Slice> slices = new ArrayList<>();
    if (partitionColumns.isEmpty()) {
      slices.add(new TableSnapshot.Slice(List.of(), location));
    } else {
      leaves.forEach(
          (leaf, partition) ->
              slices.add(new TableSnapshot.Slice(values(partitionColumns, partition, leaf), leaf)));
    }
    List<Field> columns =
        declared.isEmpty()
            ? infer(
                new DirectorySnapshot(name, format, List.of(), partitionColumns, slices, listing))
            : declared;
    List<Field> stored =
        columns.stream().filter(column -> find(partitionColumns, column.name()).isEmpty()).toList();
    return new DirectorySnapshot(name, format, stored, partitionColumns, slices, listing);
  }

  /** The columns that the files of a snapshot hold. */
  public List<Field> infer(DirectorySnapshot snapshot) throws IOException {
    boolean merged =
        snapshot.format().name().equals("json")
            || Boolean.parseBoolean(snapshot.format().options().get("mergeschema"));
    List<DataFile> files = new ArrayList<>();
    for (int index = 0;
        index < snapshot.slices().size() && (merged || index < SAMPLED_SLICES || files.isEmpty());
        index++) {
      files.addAll(snapshot.files(snapshot.slices().get(index)));
    }
    return Formats.of(snapshot.format()).inferSchema(listing.configuration(), files, session);
  }

  /** By directory, the {@code name=value/...} paths under which files lie. */
  private Map<String, String> leaves(String location, FormatSpec format) throws IOException {
    Map<String, String> leaves = new TreeMap<>();
    if (Boolean.parseBoolean(format.options().get(DirectorySnapshot.RECURSIVE))) {
      return leaves;
    }
    List<String> roots =
        listing.list(location).exists()
            ? List.of(location)
            : listing.listOrMatch(location).directories();
    for (String root : roots) {
      collectLeaves(root, belowBase(root, format.options().get(BASE_PATH)), leaves);
    }
    return leaves;
  }

  private static List<String> belowBase(String root, @Nullable String base) {
    Deque<String> segments = new ArrayDeque<>();
    if (base != null) {
      int baseDepth = new Path(base).depth();
      for (Path path = new Path(root); path.depth() > baseDepth; path = path.getParent()) {
        if (PartitionPaths.columnName(path.getName()).isPresent()) {
          segments.push(path.getName());
        }
      }
    }
    return List.copyOf(segments);
  }

  private void collectLeaves(String directory, List<String> segments, Map<String, String> leaves)
      throws IOException {
    FileListing.Entries entries = listing.list(directory);
    List<String> partitions =
        entries.directories().stream()
            .filter(child -> PartitionPaths.columnName(new Path(child).getName()).isPresent())
            .toList();
    if (!entries.files().isEmpty() || (partitions.isEmpty() && !entries.directories().isEmpty())) {
      leaves.put(directory, String.join("/", segments));
    }
    for (String child : partitions) {
      collectLeaves(
          child,
          Stream.concat(segments.stream(), Stream.of(new Path(child).getName())).toList(),
          leaves);
    }
  }

  private List<Field> partitionColumns(Map<String, String> leaves, List<Field> declared) {
    String deepest =
        leaves.values().stream().max(Comparator.comparingInt(String::length)).orElse("");
    List<Field> texts =
        Stream.of(deepest.split("/", -1))
            .flatMap(segment -> PartitionPaths.columnName(segment).stream())
            .map(name -> new Field(name, DataType.STRING))
            .toList();
    if (texts.isEmpty()) {
      return texts;
    }
    List<List<@Nullable Object>> rows = new ArrayList<>();
    leaves.forEach((leaf, partition) -> rows.add(values(texts, partition, leaf)));
    List<Field> columns = new ArrayList<>();
    for (Field text : texts) {
      int index = columns.size();
      Set<String> values =
          rows.stream()
              .map(row -> row.get(index))
              .filter(Objects::nonNull)
              .map(Object::toString)
              .collect(Collectors.toSet());
      columns.add(
          find(declared, text.name()).orElseGet(() -> new Field(text.name(), inferType(values))));
    }
    return columns;
  }

  private List<@Nullable Object> values(List<Field> columns, String partition, String directory) {
    return PartitionPaths.parse(columns, partition, session)
        .orElseThrow(
            () ->
                new UserException(
                    "The files in "
                        + directory
                        + " are not partitioned by "
                        + String.join(", ", Field.names(columns))
                        + ", as those beside them are. Move them, or give a narrower path"));
  }

  private DataType inferType(Set<String> values) {
    if (!infersTypes || values.isEmpty()) {
      return DataType.STRING;
    }
    if (values.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
      BigInteger widest =
          values.stream()
              .map(BigInteger::new)
              .max(Comparator.comparingInt(BigInteger::bitLength))
              .orElseThrow();
      int digits =
          values.stream().mapToInt(value -> new BigDecimal(value).precision()).max().orElseThrow();
      if (widest.bitLength() < Long.SIZE) {
        return widest.bitLength() < Integer.SIZE ? DataType.INT : DataType.BIGINT;
      }
      return digits <= DataType.MAX_PRECISION ? DataType.decimal(digits, 0) : DataType.STRING;
    }
    return SPELLINGS.entrySet().stream()
        .filter(
            spelling ->
                values.stream()
                    .allMatch(
                        value ->
                            spelling.getValue().matcher(value).matches()
                                && fits(value, spelling.getKey())))
        .map(Map.Entry::getKey)
        .findFirst()
        .orElse(DataType.STRING);
  }

  private boolean fits(String value, DataType type) {
    return Evaluators.fold(Casts.tryCast(Expr.Literal.ofString(value), type, session), session)
            .value()
        != null;
  }

  private static Optional<Field> find(List<Field> columns, String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
  }

  private static Map<DataType, Pattern> spellings() {
    Map<DataType, Pattern> spellings = new LinkedHashMap<>();
    spellings.put(DataType.DOUBLE, Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?"));
    spellings.put(DataType.DATE, Pattern.compile("\\d{4}-\\d\\d-\\d\\d"));
    spellings.put(
        DataType.TIMESTAMP,
        Pattern.compile("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d)?)?"));
    return Collections.unmodifiableMap(spellings);
  }
}

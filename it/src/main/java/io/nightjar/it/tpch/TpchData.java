package io.nightjar.it.tpch;

import io.nightjar.it.peer.DuckDb;
import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The TPC-H tables at one scale, a folder each, as Snappy Parquet that DuckDB wrote: an engine must
 * be fast on other people's files. Files that are already there are kept.
 */
public record TpchData(Path directory, double scale) {
  private static final String PARQUET =
      "FORMAT parquet, COMPRESSION snappy, ROW_GROUP_SIZE 1000000";
  private static final int LINE_ITEM_FILES_PER_SCALE = 2;

  /** Writes whatever tables are missing. */
  public void generate() throws IOException, SQLException {
    for (TpchTable<?> table : TpchTable.getTables()) {
      int parts =
          table.equals(TpchTable.LINE_ITEM)
              ? (int) Math.ceil(LINE_ITEM_FILES_PER_SCALE * scale)
              : 1;
      for (int part = 1; part <= parts; part++) {
        Path file = directory.resolve(table.getTableName()).resolve("part-" + part + ".parquet");
        if (Files.notExists(file)) {
          generatePart(table, part, parts, file);
        }
      }
    }
  }

  /** Writes {@code lineitem_csv} and {@code orders_json} from the tables, if they are missing. */
  public void generateText() throws IOException, SQLException {
    convert("lineitem", "lineitem_csv/part-1.csv", "FORMAT csv, HEADER true");
    convert("orders", "orders_json/part-1.json", "FORMAT json");
  }

  /** Statements for Nightjar or Spark, after views of the tables that they name. */
  public List<String> withViews(List<String> statements) {
    return withViews(statements, folder -> "parquet.`" + folder.replace("`", "``") + "`");
  }

  /** Statements for DuckDB, after views of the tables that they name. */
  public List<String> withDuckDbViews(List<String> statements) {
    return withViews(statements, TpchData::readParquet);
  }

  /** Other views are left out, since Spark runs a job to define each. */
  private List<String> withViews(List<String> statements, UnaryOperator<String> reader) {
    List<String> words = List.of(String.join(" ", statements).split("\\W+"));
    Stream<String> views =
        TpchTable.getTables().stream()
            .map(TpchTable::getTableName)
            .filter(words::contains)
            .map(
                name ->
                    "CREATE TEMPORARY VIEW %s AS SELECT * FROM %s"
                        .formatted(name, reader.apply(directory.resolve(name).toString())));
    return Stream.concat(views, statements.stream()).toList();
  }

  private void generatePart(TpchTable<?> table, int part, int parts, Path file)
      throws IOException, SQLException {
    Path text = Files.createDirectories(directory).resolve("_rows.tbl");
    try (Writer writer = Files.newBufferedWriter(text)) {
      for (TpchEntity row : table.createGenerator(scale, part, parts)) {
        String line = row.toLine();
        writer.write(line, 0, line.lastIndexOf('|'));
        writer.write('\n');
      }
    }
    String columns =
        table.getColumns().stream()
            .map(column -> "'" + column.getColumnName() + "': '" + sqlType(column) + "'")
            .collect(Collectors.joining(", "));
    String rows =
        "read_csv(%s, delim = '|', quote = '', header = false, auto_detect = false, columns = {%s})"
            .formatted(DuckDb.literal(text.toString()), columns);
    copy(rows, file, PARQUET);
    Files.delete(text);
  }

  private void convert(String table, String file, String options) throws IOException, SQLException {
    if (Files.notExists(directory.resolve(file))) {
      copy(readParquet(directory.resolve(table).toString()), directory.resolve(file), options);
    }
  }

  /**
   * The file gets its name only once it is whole, so an interrupted run leaves nothing to trust.
   */
  private void copy(String rows, Path file, String options) throws IOException, SQLException {
    Path partial = directory.resolve("_partial");
    try (Connection connection = DuckDb.connect();
        Statement statement = connection.createStatement()) {
      statement.execute(
          "COPY (FROM %s) TO %s (%s)".formatted(rows, DuckDb.literal(partial.toString()), options));
    }
    Files.createDirectories(file.getParent());
    Files.move(partial, file);
  }

  private static String readParquet(String folder) {
    return "read_parquet(" + DuckDb.literal(folder + "/*.parquet") + ")";
  }

  private static String sqlType(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INTEGER";
      case DOUBLE -> "DECIMAL(12,2)";
      case DATE -> "DATE";
      case VARCHAR -> "VARCHAR";
    };
  }
}

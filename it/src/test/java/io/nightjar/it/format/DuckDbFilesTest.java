package io.nightjar.it.format;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Formats;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB writes a file, Nightjar copies it through its formats, and DuckDB compares the copy. */
class DuckDbFilesTest {
  private static final String FLAT =
      """
      i AS id, (i % 3 = 0) AS flag, (i % 100)::TINYINT AS tiny, (i % 30000 - 99)::SMALLINT AS small, nullif(i % 7, 0)::INT AS sparse,
      (hash(i) >> 1)::BIGINT AS big, (i / 8)::FLOAT AS single, i / 7 AS fraction, 'é, ' || (i % 50) AS coded,
      CASE WHEN i % 11 > 0 THEN md5(i::VARCHAR) END AS unique_text, DATE '1960-01-01' + i::INT AS day,
      TIMESTAMP '1969-12-01' + to_microseconds(i * 987654321) AS moment, (i * -0.01)::DECIMAL(9,2) AS d9,
      (i * 1234.567)::DECIMAL(18,3) AS d18, ((i - 500) * 12345678901234567890.5)::DECIMAL(38,4) AS d38""";
  private static final String NESTED =
      """
      CASE WHEN i % 5 > 0 THEN range(i % 4) END AS list, [[i, NULL], NULL, []] AS lists, ('x' || i)::BLOB AS blob,
      CASE WHEN i % 6 > 0 THEN {'a': nullif(i % 3, 0), 'b': [{'c': 'v' || (i % 9)}]} END AS struct,
      MAP {'k' || (i % 4): [i], 'none': NULL} AS map, to_timestamp(i * 1000) AS instant""";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({"V1,snappy,parquet", "V2,zstd,parquet", "V1,gzip,orc", "V2,lz4_raw,avro"})
  void parquetKeepsValuesAndTypes(String version, String compression, String detour)
      throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duckDb = connection.createStatement()) {
      Path original = directory.resolve("original.parquet");
      duckDb.execute(
          "CREATE TABLE original AS SELECT %s, %s FROM range(20000) rows(i)"
              .formatted(FLAT, NESTED));
      duckDb.execute(
          "COPY original TO '%s' (PARQUET_VERSION %s, COMPRESSION %s, ROW_GROUP_SIZE 12000)"
              .formatted(original, version, compression));
      FileFormat parquet = Formats.of(FormatSpec.of("parquet"));
      FileFormat between = Formats.of(FormatSpec.of(detour));
      List<Field> schema =
          parquet.inferSchema(new Configuration(), List.of(pin(original)), Session.DEFAULT);
      Path copy = copy(copy(original, parquet, between, schema), between, parquet, schema);
      assertSameRows(duckDb, "read_parquet('" + copy + "')");
      assertThat(single(duckDb, "SELECT typeof(t) FROM '" + copy + "' t"))
          .isEqualTo(single(duckDb, "SELECT typeof(t) FROM original t"));
    }
  }

  @Test
  void csvKeepsValues() throws Exception {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement duckDb = connection.createStatement()) {
      Path original = directory.resolve("original.csv.gz");
      Path typed = directory.resolve("types.parquet");
      duckDb.execute(
          "CREATE TABLE original AS SELECT %s, 'say \"' || chr(10) || '\\\",' || i AS awkward FROM range(5000) rows(i)"
              .formatted(FLAT));
      duckDb.execute("COPY original TO '%s'; COPY original TO '%s'".formatted(original, typed));
      List<Field> schema =
          Formats.of(FormatSpec.of("parquet"))
              .inferSchema(new Configuration(), List.of(pin(typed)), Session.DEFAULT);
      FileFormat csv = Formats.of(new FormatSpec("csv", Map.of("header", "true", "escape", "\"")));
      duckDb.execute(
          "CREATE TABLE copied AS FROM original LIMIT 0; COPY copied FROM '%s' (HEADER)"
              .formatted(copy(original, csv, csv, schema)));
      assertSameRows(duckDb, "copied");
    }
  }

  private Path copy(Path source, FileFormat from, FileFormat to, List<Field> schema)
      throws IOException {
    Path target = Files.createTempFile(directory, "copy", to.fileSuffix());
    try (BatchSource rows =
            from.open(
                new Configuration(), ReadRequest.whole(pin(source), schema, Session.DEFAULT));
        BatchSink sink = to.create(Files.newOutputStream(target), schema, Session.DEFAULT)) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        sink.write(batch);
      }
    }
    return target;
  }

  private static DataFile pin(Path path) throws IOException {
    return new DataFile("file:" + path, Files.size(path), 0);
  }

  private static void assertSameRows(Statement duckDb, String copy) throws SQLException {
    assertThat(single(duckDb, "SELECT count(*) FROM " + copy))
        .isEqualTo(single(duckDb, "SELECT count(*) FROM original"));
    assertThat(single(duckDb, "SELECT count(*) FROM (FROM original EXCEPT ALL FROM " + copy + ")"))
        .isEqualTo("0");
  }

  private static String single(Statement duckDb, String query) throws SQLException {
    try (ResultSet rows = duckDb.executeQuery(query + " LIMIT 1")) {
      assertThat(rows.next()).isTrue();
      return rows.getString(1);
    }
  }
}

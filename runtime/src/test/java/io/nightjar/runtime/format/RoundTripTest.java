package io.nightjar.runtime.format;

import static io.nightjar.runtime.format.TestFiles.CONFIGURATION;
import static io.nightjar.runtime.format.TestFiles.columns;
import static io.nightjar.runtime.format.TestFiles.encode;
import static io.nightjar.runtime.format.TestFiles.format;
import static io.nightjar.runtime.format.TestFiles.infer;
import static io.nightjar.runtime.format.TestFiles.read;
import static io.nightjar.runtime.format.TestFiles.readCut;
import static io.nightjar.runtime.format.TestFiles.rows;
import static io.nightjar.runtime.format.TestFiles.save;
import static io.nightjar.runtime.format.TestFiles.show;
import static io.nightjar.runtime.format.TestFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  private static final String AWKWARD = "ab ,;|\t\"'\\\n\r\001\002é€😀N";

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    "parquet,snappy,3",
    "parquet,zstd,1",
    "parquet,gzip,1",
    "parquet,lz4,1",
    "parquet,none,1",
    "orc,zstd,3",
    "orc,zlib,1",
    "orc,snappy,1",
    "orc,lz4,1",
    "avro,snappy,3",
    "avro,deflate,1",
    "avro,zstandard,1",
    "avro,bzip2,1",
    "json,none,3",
    "json,gzip,1",
    "json,bzip2,1",
    "csv,none,0",
    "csv,snappy,0",
    "csv,lz4,0",
    "csv,zstd,0",
    "csv,deflate,0"
  })
  void readsWhatItWrote(String name, String compression, int depth) throws IOException {
    FileFormat format = format(name, "compression", compression);
    for (int seed = 0; seed < (depth == 1 ? 3 : 20); seed++) {
      RandomRows random = new RandomRows(seed, AWKWARD);
      List<Field> schema = random.schema(1 + seed % 6, depth);
      Batch batch = random.batch(schema, seed == 1 ? 5000 : 17 * seed);
      assertThat(read(format, write(directory, format, schema, batch), schema))
          .as("seed %d, %s", seed, schema)
          .isEqualTo(rows(batch));
    }
  }

  @Test
  void escapedHiveTextHoldsAnyString() throws IOException {
    FileFormat format =
        format(
            "hivetext",
            "field.delim",
            ",",
            "escape.delim",
            "\\",
            "serialization.escape.crlf",
            "true");
    for (int seed = 0; seed < 20; seed++) {
      RandomRows random = new RandomRows(seed, AWKWARD);
      List<Field> schema = random.schema(5, 0);
      Batch batch = random.batch(schema, 200);
      assertThat(read(format, write(directory, format, schema, batch), schema))
          .isEqualTo(rows(batch));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "opencsv", "json", "hivetext", "avro", "parquet", "orc"})
  void everyCutGivesEachRowOnce(String name) throws IOException {
    FileFormat format =
        name.equals("csv")
            ? format(name, "header", "true")
            : format(name, "skip.header.line.count", "2");
    RandomRows random = new RandomRows(7, name.equals("hivetext") ? "abé" : AWKWARD);
    List<Field> schema = columns("a", DataType.STRING, "b", DataType.INT, "c", DataType.STRING);
    DataFile file = write(directory, format, schema, random.batch(schema, 14));
    List<List<Object>> whole = read(format, file, schema);
    assertThat(whole).hasSize(14);
    for (long cut = 0; cut <= file.length(); cut++) {
      assertThat(readCut(format, file, schema, cut)).as("cut at %d", cut).isEqualTo(whole);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "avro"})
  void cutsFarIntoAFileGiveEachRowOnce(String name) throws IOException {
    FileFormat format = format(name);
    List<Field> schema = columns("a", DataType.STRING, "b", DataType.STRING, "c", DataType.BIGINT);
    Batch batch = new RandomRows(3, "a,\"\n\n\\").batch(schema, 30_000);
    DataFile file = write(directory, format, schema, batch);
    long[] cuts = new Random(5).longs(60, 1, file.length()).sorted().toArray();
    assertThat(readCut(format, file, schema, cuts)).isEqualTo(rows(batch));
  }

  @ParameterizedTest
  @CsvSource({
    "parquet,snappy",
    "avro,snappy",
    "orc,zlib",
    "csv,gzip",
    "csv,bzip2",
    "csv,zstd",
    "csv,snappy",
    "csv,lz4"
  })
  void aTruncatedFileIsNamed(String name, String compression) throws IOException {
    FileFormat format = format(name, "compression", compression);
    List<Field> schema = columns("a", DataType.STRING, "b", DataType.BIGINT);
    byte[] whole = encode(format, schema, new RandomRows(3, "abc").batch(schema, 3000));
    for (int length : new int[] {3, whole.length / 2, whole.length - 5}) {
      DataFile file = save(directory, format.fileSuffix(), Arrays.copyOf(whole, length));
      assertThatThrownBy(() -> read(format, file, schema))
          .as("%d bytes", length)
          .isInstanceOf(UserException.class)
          .hasMessageContaining(file.path());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro", "csv", "json", "hivetext"})
  void aVanishedFileIsAFaultOfTheSurroundings(String name) {
    DataFile file = new DataFile("file:" + directory.resolve("gone"), 100, 0);
    assertThatThrownBy(() -> read(format(name), file, columns("a", DataType.INT)))
        .isInstanceOf(IOException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro", "orc"})
  void columnsAreMatchedByNameAndWidened(String name) throws IOException {
    FileFormat format = format(name);
    List<Field> stored =
        columns(
            "Id",
            DataType.INT,
            "sum(price)",
            DataType.decimal(5, 2),
            "home",
            DataType.struct(columns("city", DataType.STRING, "zip", DataType.INT)));
    DataFile file =
        write(
            directory,
            format,
            stored,
            Batch.ofRows(
                Field.types(stored),
                List.of(List.of(7L, -1250L, List.of(Bytes.of("Oslo"), 150L)))));
    assertThat(infer(format, file)).isEqualTo(stored);
    List<Field> declared =
        columns(
            "home",
            DataType.struct(columns("ZIP", DataType.BIGINT, "street", DataType.STRING)),
            "added",
            DataType.DATE,
            "sum(price)",
            DataType.decimal(30, 4),
            "id",
            DataType.DOUBLE);
    assertThat(show(format, file, declared)).containsExactly("{150, null}|null|-12.5000|7.0");
    assertThatThrownBy(() -> read(format, file, columns("id", DataType.STRING)))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll(file.path(), "as INT", "as STRING");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro", "csv", "json", "hivetext"})
  void estimatesRowsAndDistinctValues(String name) throws IOException {
    FileFormat format = format(name);
    List<Field> schema =
        columns("id", DataType.BIGINT, "parent", DataType.BIGINT, "kind", DataType.STRING);
    Batch batch =
        Batch.ofRows(
            Field.types(schema),
            IntStream.range(100_000, 150_000)
                .mapToObj(
                    row ->
                        Arrays.<Object>asList(
                            (long) row,
                            (long) row / 5,
                            row % 4 == 0 ? null : Bytes.of("kind " + row % 7)))
                .toList());
    Statistics statistics =
        format.statistics(
            CONFIGURATION,
            List.of(write(directory, format, schema, batch)),
            schema,
            Session.DEFAULT);
    assertThat(statistics.rows()).isBetween(45_000.0, 55_000.0);
    assertThat(statistics.columns().get(0).distinct()).isBetween(45_000.0, 55_000.0);
    assertThat(statistics.columns().get(1).distinct()).isBetween(9_000.0, 11_000.0);
    assertThat(statistics.columns().get(2).distinct()).isBetween(6.5, 7.5);
    assertThat(statistics.columns().get(2).nullFraction()).isBetween(0.24, 0.26);
  }
}

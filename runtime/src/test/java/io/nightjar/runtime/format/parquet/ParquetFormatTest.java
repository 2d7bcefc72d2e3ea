package io.nightjar.runtime.format.parquet;

import static io.nightjar.runtime.format.TestFiles.CONFIGURATION;
import static io.nightjar.runtime.format.TestFiles.columns;
import static io.nightjar.runtime.format.TestFiles.encode;
import static io.nightjar.runtime.format.TestFiles.format;
import static io.nightjar.runtime.format.TestFiles.infer;
import static io.nightjar.runtime.format.TestFiles.pin;
import static io.nightjar.runtime.format.TestFiles.read;
import static io.nightjar.runtime.format.TestFiles.readCut;
import static io.nightjar.runtime.format.TestFiles.rows;
import static io.nightjar.runtime.format.TestFiles.save;
import static io.nightjar.runtime.format.TestFiles.show;
import static io.nightjar.runtime.format.TestFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.format.RandomRows;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.runtime.vector.Rows;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParquetFormatTest {
  private static final FileFormat PARQUET = format("parquet");

  @TempDir Path directory;

  private DataFile writeInGroups(List<Field> schema, Batch batch, int groupRows)
      throws IOException {
    OutputBuffer bytes = new OutputBuffer();
    try (BatchSink sink = new ParquetWriter(bytes, schema, CompressionCodec.SNAPPY, groupRows)) {
      sink.write(batch);
    }
    return save(directory, ".parquet", bytes.toArray());
  }

  private static Expr compare(String operator, int column, long value) {
    return new Expr.Call(
        operator,
        List.of(new Expr.Column(column, DataType.BIGINT), Expr.Literal.ofBigint(value)),
        DataType.BOOLEAN);
  }

  @Test
  void filtersAcrossPagesAndRowGroups() throws IOException {
    for (int seed = 0; seed < 4; seed++) {
      RandomRows random = new RandomRows(seed, "abcé");
      List<Field> schema = new ArrayList<>(random.schema(7, seed % 2));
      int count = 90_000;
      List<Vector> vectors = new ArrayList<>(random.batch(schema, count).columns());
      schema.addAll(0, columns("row", DataType.BIGINT, "die", DataType.BIGINT));
      vectors.add(
          0, new LongVector(count, null, IntStream.range(0, count).asLongStream().toArray()));
      vectors.add(1, new LongVector(count, null, new Random(seed).longs(count, 0, 6).toArray()));
      Batch batch = Batch.of(count, vectors);
      DataFile file = writeInGroups(schema, batch, 70_000);
      List<List<Object>> all = rows(batch);
      assertThat(readCut(PARQUET, file, schema, file.length() / 3, 2 * file.length() / 3))
          .isEqualTo(all);
      long from = 23_000L * seed + 4_500;
      Expr filter =
          Exprs.and(
              List.of(compare(">=", 0, from), compare("<", 1, 2), compare("<>", 0, from + 7)));
      assertThat(
              read(
                  PARQUET,
                  new ReadRequest(
                      file,
                      0,
                      file.length(),
                      schema,
                      IntStream.range(0, schema.size()).boxed().toList(),
                      filter,
                      Session.DEFAULT)))
          .isEqualTo(
              all.stream()
                  .filter(
                      row ->
                          (Long) row.get(0) >= from
                              && (Long) row.get(1) < 2
                              && (Long) row.get(0) != from + 7)
                  .toList());
    }
  }

  @Test
  void keyFiltersSkipRowGroupsAndRows() throws IOException {
    List<Field> schema = columns("key", DataType.BIGINT, "text", DataType.STRING);
    List<List<Object>> all =
        IntStream.range(0, 100_000)
            .mapToObj(row -> List.<Object>of((long) row, Bytes.of("row " + row)))
            .toList();
    DataFile file = writeInGroups(schema, Batch.ofRows(Field.types(schema), all), 70_000);
    int[] tested = {0};
    KeyFilter.Membership thousands =
        (keys, scratch, rowsOut) -> {
          tested[0] += keys.size();
          for (int row = 0; row < keys.size(); row++) {
            long key = (Long) keys.column(0).get(row);
            rowsOut[row] = key >= 80_000 && key % 1000 == 0 ? 1 : 0;
          }
          return Rows.listOnes(rowsOut, keys.size());
        };
    KeyFilter filter = new KeyFilter(List.of(0), thousands, new KeyFilter.Range(80_000, 99_000));
    ReadRequest request =
        new ReadRequest(
            file,
            0,
            file.length(),
            schema,
            List.of(0, 1),
            compare("<>", 0, 95_000),
            List.of(filter),
            Session.DEFAULT,
            new LongAdder());
    assertThat(read(PARQUET, request))
        .isEqualTo(
            IntStream.range(80, 100)
                .filter(key -> key != 95)
                .mapToObj(key -> all.get(1000 * key))
                .toList());
    assertThat(tested[0]).isLessThan(50_000);
  }

  @Test
  void aDictionaryThatOutgrowsItsLimitGivesWayToPlainValues() throws IOException {
    List<Field> schema = columns("text", DataType.STRING);
    Batch batch =
        Batch.ofRows(
            Field.types(schema),
            IntStream.range(0, 120_000)
                .mapToObj(
                    row ->
                        List.of(
                            Bytes.of(
                                "a fairly long value number " + (row < 40_000 ? row % 9 : row))))
                .toList());
    assertThat(read(PARQUET, write(directory, PARQUET, schema, batch), schema))
        .isEqualTo(rows(batch));
  }

  @Test
  void countsAndSkippedRowGroupsTouchNoPage() throws IOException {
    List<Field> schema = columns("row", DataType.BIGINT);
    byte[] bytes =
        encode(
            PARQUET,
            schema,
            Batch.of(
                1000,
                new LongVector(1000, null, IntStream.range(0, 1000).asLongStream().toArray())));
    bytes[500] ^= 1;
    DataFile file = save(directory, ".parquet", bytes);
    assertThat(read(PARQUET, file, List.of())).hasSize(1000);
    for (Expr excluding :
        List.of(compare(">", 0, 999), compare("<", 0, 0), compare("=", 0, 1000))) {
      assertThat(
              read(
                  PARQUET,
                  new ReadRequest(
                      file, 0, file.length(), schema, List.of(0), excluding, Session.DEFAULT)))
          .isEmpty();
    }
    for (Expr including :
        List.of(compare(">=", 0, 999), compare("<=", 0, 0), compare("=", 0, 999))) {
      assertThatThrownBy(
              () ->
                  read(
                      PARQUET,
                      new ReadRequest(
                          file, 0, file.length(), schema, List.of(0), including, Session.DEFAULT)))
          .isInstanceOf(UserException.class)
          .hasMessageContainingAll(file.path(), "checksum");
    }
  }

  private DataFile writeWithParquetJava(
      MessageType type, WriterVersion version, boolean dictionary, List<Group> rows)
      throws IOException {
    Path path = directory.resolve(version + "-" + dictionary + ".parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(path))
            .withConf(CONFIGURATION)
            .withType(type)
            .withWriterVersion(version)
            .withDictionaryEncoding(dictionary)
            .withByteStreamSplitEncoding(true)
            .withPageRowCountLimit(700)
            .build()) {
      for (Group row : rows) {
        writer.write(row);
      }
    }
    return pin(path);
  }

  @ParameterizedTest
  @CsvSource({"PARQUET_1_0,true", "PARQUET_1_0,false", "PARQUET_2_0,true", "PARQUET_2_0,false"})
  void readsEveryEncodingOfParquetJava(WriterVersion version, boolean dictionary)
      throws IOException {
    MessageType type =
        MessageTypeParser.parseMessageType(
            "message m { required int32 i; optional int64 l; optional double d; required float f; optional boolean b; optional binary s (STRING); repeated int32 r; }");
    Random random = new Random(1);
    List<Group> groups = new ArrayList<>();
    List<List<Object>> expected = new ArrayList<>();
    for (int row = 0; row < 5000; row++) {
      int small = row < 2000 ? row % 11 : random.nextInt();
      long large = random.nextLong() >> (row / 80);
      Group group = new SimpleGroup(type).append("i", small).append("f", (float) small);
      boolean full = row % 7 != 0 && (row < 1400 || row >= 2100);
      if (full) {
        group
            .append("l", large)
            .append("d", small / 8.0)
            .append("b", large < 0)
            .append("s", "prefix " + small)
            .append("r", row)
            .append("r", small);
      }
      groups.add(group);
      expected.add(
          full
              ? List.of(
                  (long) small,
                  large,
                  small / 8.0,
                  (double) (float) small,
                  large < 0 ? 1L : 0L,
                  Bytes.of("prefix " + small),
                  List.of((long) row, (long) small))
              : Arrays.asList(
                  (long) small, null, null, (double) (float) small, null, null, List.of()));
    }
    DataFile file = writeWithParquetJava(type, version, dictionary, groups);
    assertThat(read(PARQUET, file, infer(PARQUET, file))).isEqualTo(expected);
  }

  @Test
  void oldSparkDatesKeepTheirCalendarDay() throws IOException {
    MessageType type =
        MessageTypeParser.parseMessageType("message m { required int32 day (DATE); }");
    Path path = directory.resolve("old.parquet");
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(path))
            .withConf(CONFIGURATION)
            .withType(type)
            .withExtraMetaData(Map.of("org.apache.spark.version", "2.4.8"))
            .build()) {
      for (int day : new int[] {-719_164, -141_428, -141_427}) {
        writer.write(new SimpleGroup(type).append("day", day));
      }
    }
    assertThat(show(PARQUET, pin(path), columns("day", DataType.DATE)))
        .containsExactly("0001-01-01", "1582-10-04", "1582-10-15");
  }

  @Test
  void readsOlderLayoutsAndEveryFormOfTimeAndDecimal() throws IOException {
    MessageType type =
        MessageTypeParser.parseMessageType(
            """
        message m {
          optional group two (LIST) { repeated int32 array; }
          optional group hive (LIST) { repeated group bag { optional binary array_element (UTF8); } }
          optional group pairs (LIST) { repeated group array { required int32 only; } }
          optional group old (MAP) { repeated group map (MAP_KEY_VALUE) { required int32 k; optional int32 v; } }
          required int96 impala;
          required int64 millis (TIMESTAMP(MILLIS,true));
          required int64 nanos (TIMESTAMP(NANOS,false));
          required fixed_len_byte_array(3) fixed (DECIMAL(6,2));
          required binary long (DECIMAL(25,2));
          required int32 u32 (UINT_32);
          required int64 u64 (UINT_64);
        }""");
    Group row = new SimpleGroup(type);
    row.addGroup("two").append("array", 1).append("array", 2);
    row.addGroup("hive").addGroup("bag").append("array_element", "a");
    row.addGroup("pairs").addGroup("array").append("only", 3);
    row.addGroup("old").addGroup("map").append("k", 4);
    Binary minusOneHundredFifty = Binary.fromConstantByteArray(new byte[] {-1, -1, 106});
    row.append(
            "impala",
            new org.apache.parquet.example.data.simple.NanoTime(2_440_589, 1_000_002_000L))
        .append("millis", -1L)
        .append("nanos", -1L)
        .append("fixed", minusOneHundredFifty)
        .append("long", minusOneHundredFifty)
        .append("u32", -1)
        .append("u64", -1L);
    DataFile file = writeWithParquetJava(type, WriterVersion.PARQUET_1_0, false, List.of(row));
    assertThat(show(PARQUET, file, infer(PARQUET, file)))
        .containsExactly(
            "[1, 2]|[a]|[{3}]|{4 -> null}|1970-01-02 00:00:01.000002|1969-12-31 23:59:59.999|1969-12-31 23:59:59.999999|-1.50|-1.50|4294967295|18446744073709551615");
  }
}

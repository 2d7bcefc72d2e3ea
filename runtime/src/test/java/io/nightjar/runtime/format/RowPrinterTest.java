package io.nightjar.runtime.format;

import static io.nightjar.runtime.format.TestFiles.columns;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class RowPrinterTest {
  private static String print(String format) throws IOException {
    List<Field> schema =
        columns(
            "n",
            DataType.INT,
            "s",
            DataType.STRING,
            "d",
            DataType.decimal(20, 10),
            "t",
            DataType.TIMESTAMP,
            "x",
            DataType.DOUBLE,
            "m",
            DataType.map(DataType.INT, DataType.BOOLEAN));
    List<Object> row =
        Arrays.asList(
            null,
            Bytes.of("é\t\"a\""),
            BigInteger.TEN,
            1_500_000L,
            Double.NaN,
            List.of(List.of(1L, 1L), Arrays.asList(2L, null)));
    OutputBuffer output = new OutputBuffer();
    try (BatchSink sink = RowPrinter.create(format, schema, output, Session.DEFAULT)) {
      sink.write(Batch.ofRows(Field.types(schema), List.of(row)));
    }
    return new String(output.toArray(), UTF_8);
  }

  @Test
  void printsJson() throws IOException {
    assertThat(print("json"))
        .isEqualTo(
            "{\"n\":null,\"s\":\"é\\t\\\"a\\\"\",\"d\":0.0000000010,\"t\":\"1970-01-01 00:00:01.5\",\"x\":\"NaN\",\"m\":{\"1\":true,\"2\":null}}\n");
  }

  @Test
  void printsCsv() throws IOException {
    assertThat(print("csv"))
        .isEqualTo(
            ",\"é\t\"\"a\"\"\",0.0000000010,1970-01-01 00:00:01.5,NaN,\"{1 -> true, 2 -> null}\"\n");
  }

  @Test
  void printsTsv() throws IOException {
    assertThat(print("tsv"))
        .isEqualTo(
            "NULL\té\\t\"a\"\t0.0000000010\t1970-01-01 00:00:01.5\tNaN\t{1 -> true, 2 -> null}\n");
  }
}

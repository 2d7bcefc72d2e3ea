package io.nightjar.runtime.format.csv;

import static io.nightjar.runtime.format.TestFiles.columns;
import static io.nightjar.runtime.format.TestFiles.encode;
import static io.nightjar.runtime.format.TestFiles.format;
import static io.nightjar.runtime.format.TestFiles.infer;
import static io.nightjar.runtime.format.TestFiles.read;
import static io.nightjar.runtime.format.TestFiles.readCut;
import static io.nightjar.runtime.format.TestFiles.save;
import static io.nightjar.runtime.format.TestFiles.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvFormatTest {
  private static final List<Field> STOCK = columns("id", DataType.INT, "name", DataType.STRING);

  @TempDir Path directory;

  private List<String> stock(String text, String... options) throws IOException {
    return show(format("csv", options), save(directory, text), STOCK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id,name\n1,a\n2,b\n",
        "id,name\n1,a\n2,b",
        "\uFEFFid,name\r\n1,a\r\n2,b\r\n",
        "id,name\r1,a\r2,b\r",
        "\nid,name\n\n1,a\n  \n2,b\n\n",
        "NAME, Id\na,1\nb,2\n",
        "note,name,id\nx,a,1\ny,b,2\n",
        "key,label\n1,a\n2,b\n",
        "\"id\",\"name\"\n\"1\",\"a\"\n 2 ,\"b\" \n",
        "id,name\n1,a,\n2,b,\n"
      })
  void readsLikeTheCleanFileAtEveryCut(String text) throws IOException {
    DataFile file = save(directory, text);
    for (long cut = 0; cut <= file.length(); cut++) {
      assertThat(readCut(format("csv", "header", "true"), file, STOCK, cut))
          .containsExactly(List.of(1L, Bytes.of("a")), List.of(2L, Bytes.of("b")));
    }
  }

  @Test
  void readsQuotes() throws IOException {
    assertThat(
            stock(
                "1,\"a\\\"b\"\n2,\"a\"\"b,c\"\n3,\"a\"b\n4,a\"b\n5,\"x\\\\y\\z\"\n6,\"\"\n7,\"two\r\n\nlines\"\n,\\N\n"))
        .containsExactly(
            "1|a\"b",
            "2|a\"b,c",
            "3|\"a\"b",
            "4|a\"b",
            "5|x\\y\\z",
            "6|null",
            "7|two\r\n\nlines",
            "null|\\N");
    assertThat(stock("1,\"C:\\\"\n", "escape", "\"")).containsExactly("1|C:\\");
    assertThat(stock("1,\"a\n2,b\n", "multiLine", "false")).containsExactly("1|a", "2|b");
  }

  @Test
  void appliesOptions() throws IOException {
    assertThat(
            stock(
                "# it's\nNA||'a||b'\n2||NA\n3||''\n",
                "sep",
                "||",
                "quote",
                "'",
                "nullValue",
                "NA",
                "comment",
                "#"))
        .containsExactly("null|a||b", "2|null", "3|");
    assertThat(
            stock(
                "Report\nid\tname\n1\t a \n",
                "sep",
                "\\t",
                "header",
                "true",
                "skipRows",
                "1",
                "ignoreLeadingWhiteSpace",
                "true",
                "ignoreTrailingWhiteSpace",
                "true"))
        .containsExactly("1|a");
    assertThat(
            show(
                format(
                    "csv",
                    "dateFormat",
                    "dd/MM/yyyy",
                    "timestampFormat",
                    "d.M.yyyy HH:mm",
                    "timeZone",
                    "+02:00"),
                save(directory, "01/03/2026,1.3.2026 04:05\n"),
                columns("d", DataType.DATE, "t", DataType.TIMESTAMP)))
        .containsExactly("2026-03-01|2026-03-01 02:05:00");
    assertThatThrownBy(() -> format("csv", "nanValue", "?"))
        .isInstanceOf(UserException.class)
        .hasMessageContaining("nanValue");
  }

  @Test
  void anUnfitValueNamesItsRealLineInALaterSplit() throws IOException {
    DataFile file = save(directory, "id,name\n1,\"a\nb\"\n\n2,c\nthree,d\n");
    ReadRequest tail =
        new ReadRequest(file, 18, file.length() - 18, STOCK, List.of(0), null, Session.DEFAULT);
    assertThatThrownBy(() -> read(format("csv", "header", "true"), tail))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll(file.path(), "line 6:", "column id", "'three'");
  }

  @Test
  void aDayNumberIsNotAYear() throws IOException {
    DataFile file = save(directory, "46082\n");
    assertThatThrownBy(() -> read(format("csv"), file, columns("day", DataType.DATE)))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll("'46082'", "dateFormat");
  }

  @Test
  void modesKeepOrDropBadRows() throws IOException {
    assertThat(stock("x,a\n2\n3,c,d\n4,e\n", "mode", "permissive"))
        .containsExactly("null|a", "2|null", "3|c", "4|e");
    assertThat(stock("x,a\n2\n3,c,d\n4,e\n", "mode", "DROPMALFORMED")).containsExactly("4|e");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      value = {
        "id;name~1;a@sep = ';'",
        "Stock report~id,name~1,a@skipRows",
        "Stock report,~id,name~1,a@skipRows",
        "id,name~1,a,b@3 fields",
        "id,name~1,\"a~2,b@never closed",
        "id,name~1,\"a~2,\"b\"@not closed",
        "name,number~a,1@enforceSchema",
        "id,name~NULL,a@nullValue"
      })
  void namesTheCauseOfAMisfit(String text, String cause) {
    assertThatThrownBy(() -> stock(text.replace('~', '\n'), "header", "true"))
        .isInstanceOf(UserException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void otherEncodingsNeedTheOption() throws IOException {
    for (var charset : List.of(StandardCharsets.ISO_8859_1, StandardCharsets.UTF_16)) {
      DataFile file = save(directory, ".csv", "1,café\n".getBytes(charset));
      assertThatThrownBy(() -> read(format("csv"), file, STOCK))
          .isInstanceOf(UserException.class)
          .hasMessageContaining("encoding");
      assertThat(show(format("csv", "encoding", charset.name()), file, STOCK))
          .containsExactly("1|café");
    }
  }

  @Test
  void findsRecordsWhereQuotesAreRare() throws IOException {
    String plain = "1,a line without quotes\n".repeat(10_000);
    DataFile file = save(directory, plain.repeat(25) + "2,\"" + plain + "\"\n" + plain);
    List<List<Object>> rows =
        readCut(
            format("csv"),
            file,
            STOCK,
            23L * plain.length() + 5,
            25L * plain.length() + 200_000,
            file.length() - 1000);
    assertThat(rows.size()).isEqualTo(260_001);
    assertThat(rows.get(250_000)).containsExactly(2L, Bytes.of(plain));
  }

  @Test
  void refusesARunawayQuote() {
    assertThatThrownBy(() -> stock("1,\"a\n" + "2,b\n".repeat(1_100_000)))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll("line 1:", "4 MiB");
  }

  @Test
  void infersNamesAndTypes() throws IOException {
    DataFile file =
        save(
            directory,
            "a,b,c,,d,D,e,f\n1,1,1,2026-03-01,true,x,2026-03-01,\n2,3000000000,1.5,2026-03-02,false,2,2026-03-01 04:05:06,\n");
    assertThat(infer(format("csv", "header", "true", "inferSchema", "true"), file))
        .isEqualTo(
            columns(
                "a",
                DataType.INT,
                "b",
                DataType.BIGINT,
                "c",
                DataType.DOUBLE,
                "_c3",
                DataType.DATE,
                "d4",
                DataType.BOOLEAN,
                "D5",
                DataType.STRING,
                "e",
                DataType.TIMESTAMP,
                "f",
                DataType.STRING));
    assertThat(infer(format("csv"), file)).hasSize(8).startsWith(new Field("_c0", DataType.STRING));
  }

  @Test
  void writesAsSparkDoes() throws IOException {
    List<Field> schema =
        columns(
            "a",
            DataType.STRING,
            "b",
            DataType.STRING,
            "c",
            DataType.STRING,
            "d",
            DataType.STRING,
            "e",
            DataType.STRING,
            "f",
            DataType.STRING,
            "t",
            DataType.TIMESTAMP);
    Batch batch =
        Batch.ofRows(
            Field.types(schema),
            List.of(
                Arrays.asList(
                    Bytes.of(" a "),
                    Bytes.EMPTY,
                    null,
                    Bytes.of("x\"y"),
                    Bytes.of("p\\q"),
                    Bytes.of("p\\q,"),
                    500_000L)));
    assertThat(new String(encode(format("csv", "header", "true"), schema, batch), UTF_8))
        .isEqualTo("a,b,c,d,e,f,t\na,\"\",,\"x\\\"y\",p\\q,\"p\\\\q,\",1970-01-01T00:00:00.500Z\n");
  }

  @Test
  void openCsvKeepsEmptyStringsAndShortRows() throws IOException {
    DataFile file = save(directory, "\"a\";\"b\"\n\"12\\\" \"\"x\"\"\";;surplus\n\"\"\n");
    assertThat(
            show(
                format("opencsv", "separatorChar", ";", "skip.header.line.count", "1"),
                file,
                columns("a", DataType.STRING, "b", DataType.STRING)))
        .containsExactly("12\" \"x\"|", "|null");
  }
}

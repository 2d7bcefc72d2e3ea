package io.nightjar.runtime.format.hivetext;

import static io.nightjar.runtime.format.TestFiles.columns;
import static io.nightjar.runtime.format.TestFiles.encode;
import static io.nightjar.runtime.format.TestFiles.format;
import static io.nightjar.runtime.format.TestFiles.infer;
import static io.nightjar.runtime.format.TestFiles.read;
import static io.nightjar.runtime.format.TestFiles.save;
import static io.nightjar.runtime.format.TestFiles.show;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTextFormatTest {
  private static final List<Field> FLAT = columns("id", DataType.INT, "name", DataType.STRING);
  private static final List<Field> NESTED =
      columns(
          "tags",
          DataType.array(DataType.STRING),
          "scores",
          DataType.map(DataType.STRING, DataType.array(DataType.INT)),
          "home",
          DataType.struct(FLAT));

  @TempDir Path directory;

  @Test
  void missingSurplusAndEmptyFieldsAreOrdinary() throws IOException {
    assertThat(
            show(
                format("hivetext", "field.delim", ","),
                save(directory, "1,a,surplus\r\n2\n,\n\\N,\\N\n5.00,\"e\""),
                FLAT))
        .containsExactly("1|a", "2|null", "null|", "null|null", "5|\"e\"");
  }

  @Test
  void readsAndWritesNestedValues() throws IOException {
    FileFormat format =
        format("hivetext", "field.delim", "|", "collection.delim", "+", "mapkey.delim", "=");
    String text = "a+\\N+|x=1\0042+y=\\N|7+Oslo\n||\\N\n";
    DataFile file = save(directory, text);
    assertThat(show(format, file, NESTED))
        .containsExactly("[a, null, ]|{x -> [1, 2], y -> null}|{7, Oslo}", "[]|{}|null");
    assertThat(
            new String(
                encode(
                    format, NESTED, Batch.ofRows(Field.types(NESTED), read(format, file, NESTED))),
                UTF_8))
        .isEqualTo(text);
    assertThat(show(format, save(directory, "a|k=1+k=2+\\N=3+bare|7\n"), NESTED))
        .containsExactly("[a]|{k -> [1], bare -> null}|{7, null}");
  }

  @Test
  void anUnfitValueIsAnErrorUnlessPermissive() throws IOException {
    DataFile file = save(directory, "1\001a\nfive\001b\n1.7\001c\n");
    assertThatThrownBy(() -> read(format("hivetext"), file, FLAT))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll(file.path(), "line 2:", "column id", "'five'", "PERMISSIVE");
    assertThat(show(format("hivetext", "mode", "PERMISSIVE"), file, FLAT))
        .containsExactly("1|a", "null|b", "1|c");
  }

  @Test
  void suggestsTheSeparatorThatTheLineUses() {
    assertThatThrownBy(() -> read(format("hivetext"), save(directory, "1\ta\n"), FLAT))
        .hasMessageContaining("FIELDS TERMINATED BY '\\t'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b", "a\nb"})
  void refusesAValueThatWouldNotReadBack(String value) {
    Batch batch = Batch.ofRows(Field.types(FLAT), List.of(List.of(1L, Bytes.of(value))));
    assertThatThrownBy(() -> encode(format("hivetext", "field.delim", ","), FLAT, batch))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll("column name", "ESCAPED BY");
  }

  @Test
  void plainTextKeepsBlankAndLongLines() throws IOException {
    String longLine = "x".repeat(700_000);
    DataFile file = save(directory, "a\n\n" + longLine + "\r\nb");
    assertThat(show(format("text"), file, infer(format("text"), file)))
        .containsExactly("a", "", longLine, "b");
  }
}

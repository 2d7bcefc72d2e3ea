package io.nightjar.runtime.format.json;

import static io.nightjar.runtime.format.TestFiles.columns;
import static io.nightjar.runtime.format.TestFiles.format;
import static io.nightjar.runtime.format.TestFiles.infer;
import static io.nightjar.runtime.format.TestFiles.read;
import static io.nightjar.runtime.format.TestFiles.save;
import static io.nightjar.runtime.format.TestFiles.show;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonFormatTest {
  private static final List<Field> EVENTS =
      columns("id", DataType.INT, "raw", DataType.STRING, "at", DataType.TIMESTAMP);

  @TempDir Path directory;

  @Test
  void readsObjectsAndArraysOfThem() throws IOException {
    DataFile file =
        save(
            directory,
            "{\"ID\":1,\"other\":[{}],\"raw\":{\"a\": [1.50, null]},\"at\":60}\n\n[{'id':2},{\"at\":\"2026-03-01T04:05:06+01:00\"}]\n");
    assertThat(show(format("json"), file, EVENTS))
        .containsExactly(
            "1|{\"a\":[1.50,null]}|1970-01-01 00:01:00",
            "2|null|null",
            "null|null|2026-03-01 03:05:06");
  }

  @Test
  void badLinesAreErrorsUnlessPermissive() throws IOException {
    DataFile file =
        save(directory, "{\"id\":1}\n{\"id\":[2],\"raw\":\"kept\"}\nnot json\n{\"id\":4,\n");
    assertThatThrownBy(() -> read(format("json"), file, EVENTS))
        .isInstanceOf(UserException.class)
        .hasMessageContainingAll(file.path(), "line 2:", "column id", "'[2]'");
    assertThat(show(format("json", "mode", "PERMISSIVE"), file, EVENTS))
        .containsExactly("1|null|null", "null|kept|null", "null|null|null", "null|null|null");
  }

  @Test
  void objectsOfSeveralLinesNeedTheOption() throws IOException {
    DataFile file =
        save(directory, "[\n  {\"id\": 1},\n  {\n    \"id\": 2, \"at\": true\n  }\n]\n");
    assertThatThrownBy(() -> read(format("json"), file, EVENTS)).hasMessageContaining("multiLine");
    assertThat(show(format("json", "multiLine", "true"), file, EVENTS.subList(0, 1)))
        .containsExactly("1", "2");
    assertThatThrownBy(() -> read(format("json", "multiLine", "true"), file, EVENTS))
        .hasMessageContainingAll("line 4:", "column at");
  }

  @Test
  void infersTheWidestTypesInOrderOfName() throws IOException {
    DataFile file =
        save(
            directory,
            "{\"z\":1,\"n\":1,\"mixed\":1,\"s\":{\"b\":[true]},\"none\":null,\"empty\":{}}\n{\"n\":2.5,\"mixed\":\"a\",\"s\":{\"a\":[]}}\n");
    assertThat(infer(format("json"), file))
        .isEqualTo(
            columns(
                "mixed",
                DataType.STRING,
                "n",
                DataType.DOUBLE,
                "none",
                DataType.STRING,
                "s",
                DataType.struct(
                    columns(
                        "a",
                        DataType.array(DataType.STRING),
                        "b",
                        DataType.array(DataType.BOOLEAN))),
                "z",
                DataType.BIGINT));
  }
}

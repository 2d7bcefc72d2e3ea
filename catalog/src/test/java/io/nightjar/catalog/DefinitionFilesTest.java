package io.nightjar.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DefinitionFilesTest {
  private static final DataType NESTED =
      DataType.map(
          DataType.STRING,
          DataType.array(DataType.struct(List.of(new Field("国 \"x\"", DataType.decimal(30, 4))))));
  private static final List<ColumnDefinition> COLUMNS =
      List.of(
          ColumnDefinition.of(new Field("m", NESTED)),
          new ColumnDefinition("c", DataType.STRING, 3, true, true, "'x'", "a\ncomment"));
  private static final TableDefinition TABLE =
      new TableDefinition(
          new CatalogKey("Sales", "Orders"),
          COLUMNS,
          List.of(ColumnDefinition.of(new Field("day", DataType.DATE))),
          new FormatSpec("hivetext", Map.of("field.delim", "\001")),
          "hdfs://name/orders",
          true,
          Map.of("k", ""),
          Map.of(
              "day=2026-03-01",
              new PartitionDefinition("day=2026-03-01", null),
              "day=2026-03-02",
              new PartitionDefinition("day=2026-03-02", "file:/landing")));

  @Test
  void everyKindOfDefinitionReadsBack() throws IOException {
    for (Definition definition :
        List.of(
            TABLE,
            new DatabaseDefinition(
                CatalogKey.ofDatabase("sales"), "file:/sales.db", Map.of("comment", "x")),
            new ViewDefinition(
                new CatalogKey("a", "v"),
                COLUMNS,
                "SELECT * FROM t",
                List.of("x", "y"),
                "b",
                Map.of()))) {
      assertThat(DefinitionFiles.decode(DefinitionFiles.encode(definition))).isEqualTo(definition);
    }
  }

  @Test
  void refusesAnotherVersionAndEveryTruncation() throws IOException {
    assertThatThrownBy(() -> DefinitionFiles.decode("{\"version\": 2}".getBytes(UTF_8)))
        .isInstanceOf(IOException.class)
        .hasMessageContaining("version 2");
    byte[] whole = DefinitionFiles.encode(TABLE);
    for (int length = 0; length < whole.length; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThatThrownBy(() -> DefinitionFiles.decode(cut)).isInstanceOf(IOException.class);
    }
  }

  @Test
  void writersOfDifferentPartitionsKeepEachOthersWork() {
    Optional<Definition> changed =
        CatalogChange.Partitions.adding(TABLE.key(), List.of("day=2026-03-02", "day=2026-03-03"))
            .applyTo(
                new CatalogChange.Partitions(TABLE.key(), List.of("day=2026-03-01"), List.of())
                    .applyTo(Optional.of(TABLE)));
    TableDefinition table = (TableDefinition) changed.orElseThrow();
    assertThat(table.partitions().keySet())
        .map(table::partitionLocation)
        .containsExactly("file:/landing", "hdfs://name/orders/day=2026-03-03");
  }

  @Test
  void namesCannotLeaveTheirDirectory() {
    for (String name : List.of("", "..", "a/b", "a.db", "a:b", "x".repeat(129))) {
      assertThatThrownBy(() -> new CatalogKey("default", name)).isInstanceOf(UserException.class);
    }
  }
}

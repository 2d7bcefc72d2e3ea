package io.nightjar.catalog;

import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The stored form of a definition: one JSON object that carries its format's version. */
public final class DefinitionFiles {
  private static final int VERSION = 1;

  private DefinitionFiles() {}

  public static byte[] encode(Definition definition) throws IOException {
    JsonObject json =
        new JsonObject()
            .with("version", VERSION)
            .with("database", definition.key().database())
            .with("table", definition.key().table())
            .withTexts("properties", definition.properties());
    if (definition instanceof DatabaseDefinition database) {
      json.with("kind", "database").with("location", database.location());
    } else if (definition instanceof ViewDefinition view) {
      json.with("kind", "view")
          .with("columns", encodeColumns(view.columns()))
          .with("sql", view.sql())
          .with("queryColumns", encodeNames(view.queryColumns()))
          .with("currentDatabase", view.currentDatabase());
    } else if (definition instanceof TableDefinition table) {
      json.with("kind", "directory")
          .with("columns", encodeColumns(table.columns()))
          .with("partitionColumns", encodeColumns(table.partitionColumns()))
          .with("format", table.format().name())
          .withTexts("options", table.format().options())
          .with("location", table.location())
          .with("managed", table.managed())
          .with("keys", table.keys().stream().map(DefinitionFiles::encodeKey).toList())
          .with(
              "partitions",
              table.partitions().values().stream()
                  .map(
                      partition ->
                          new JsonObject()
                              .with("name", partition.name())
                              .with("location", partition.location()))
                  .toList());
    }
    return json.toBytes();
  }

  /** Reads what {@link #encode} wrote; throws if the bytes are damaged or of another version. */
  public static Definition decode(byte[] bytes) throws IOException {
    JsonObject json = JsonObject.parse(bytes);
    try {
      if (json.number("version") != VERSION) {
        throw new IOException(
            "A catalog file has format version "
                + json.number("version")
                + ", and this Nightjar reads version "
                + VERSION);
      }
      return decodeDefinition(json);
    } catch (IllegalArgumentException | ClassCastException e) {
      throw new IOException("A catalog file is damaged: " + e.getMessage(), e);
    }
  }

  private static Definition decodeDefinition(JsonObject json) {
    CatalogKey key = new CatalogKey(json.text("database"), json.optionalText("table"));
    Map<String, String> properties = json.texts("properties");
    List<ColumnDefinition> columns = json.list("columns", DefinitionFiles::decodeColumn);
    return switch (json.text("kind")) {
      case "database" -> new DatabaseDefinition(key, json.text("location"), properties);
      case "view" ->
          new ViewDefinition(
              key,
              columns,
              json.text("sql"),
              decodeNames(json, "queryColumns"),
              json.text("currentDatabase"),
              properties);
      case "directory" ->
          new TableDefinition(
              key,
              columns,
              json.list("partitionColumns", DefinitionFiles::decodeColumn),
              new FormatSpec(json.text("format"), json.texts("options")),
              json.text("location"),
              json.flag("managed"),
              properties,
              decodePartitions(json),
              json.list("keys", DefinitionFiles::decodeKey));
      default -> throw new IllegalArgumentException("it defines a " + json.text("kind"));
    };
  }

  private static Map<String, PartitionDefinition> decodePartitions(JsonObject table) {
    Map<String, PartitionDefinition> partitions = new TreeMap<>();
    table
        .list(
            "partitions",
            json -> new PartitionDefinition(json.text("name"), json.optionalText("location")))
        .forEach(partition -> partitions.put(partition.name(), partition));
    return partitions;
  }

  private static JsonObject encodeKey(KeyConstraint key) {
    return new JsonObject()
        .with("kind", key.kind().name())
        .with("columns", encodeNames(key.columns()))
        .with("referencedTable", key.referencedTable())
        .with("referencedColumns", encodeNames(key.referencedColumns()));
  }

  private static KeyConstraint decodeKey(JsonObject json) {
    return new KeyConstraint(
        KeyConstraint.Kind.valueOf(json.text("kind")),
        decodeNames(json, "columns"),
        json.text("referencedTable"),
        decodeNames(json, "referencedColumns"));
  }

  private static List<JsonObject> encodeNames(List<String> names) {
    return names.stream().map(name -> new JsonObject().with("name", name)).toList();
  }

  private static List<String> decodeNames(JsonObject json, String member) {
    return json.list(member, item -> item.text("name"));
  }

  private static List<JsonObject> encodeColumns(List<ColumnDefinition> columns) {
    return columns.stream()
        .map(
            column ->
                encodeField(column.field())
                    .with("length", column.length())
                    .with("padded", column.padded())
                    .with("notNull", column.notNull())
                    .with("default", column.defaultValue())
                    .with("comment", column.comment()))
        .toList();
  }

  private static ColumnDefinition decodeColumn(JsonObject json) {
    Field field = decodeField(json);
    return new ColumnDefinition(
        field.name(),
        field.type(),
        json.number("length"),
        json.flag("padded"),
        json.flag("notNull"),
        json.optionalText("default"),
        json.optionalText("comment"));
  }

  private static JsonObject encodeField(Field field) {
    DataType type = field.type();
    return new JsonObject()
        .with("name", field.name())
        .with("type", type.kind().name())
        .with("precision", type.precision())
        .with("scale", type.scale())
        .with("fields", type.fields().stream().map(DefinitionFiles::encodeField).toList());
  }

  private static Field decodeField(JsonObject json) {
    return new Field(
        json.text("name"),
        new DataType(
            DataType.Kind.valueOf(json.text("type")),
            json.number("precision"),
            json.number("scale"),
            json.list("fields", DefinitionFiles::decodeField)));
  }
}

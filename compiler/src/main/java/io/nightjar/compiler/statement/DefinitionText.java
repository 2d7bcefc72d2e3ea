package io.nightjar.compiler.statement;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.KeyConstraint;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.ViewDefinition;
import io.nightjar.compiler.parse.StorageFormats;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the statement that would make a table or view again. */
final class DefinitionText {
  private DefinitionText() {}

  static String of(Definition definition) {
    String name = name(definition.key().database()) + "." + name(definition.key().name());
    List<String> lines = new ArrayList<>();
    if (definition instanceof TableDefinition table) {
      lines.add(
          "CREATE TABLE "
              + name
              + listed(
                  Stream.concat(
                      table.allColumns().stream().map(DefinitionText::column),
                      table.keys().stream().map(DefinitionText::key))));
      lines.add(format(table.format()));
      if (!table.partitionColumns().isEmpty()) {
        lines.add(
            "PARTITIONED BY ("
                + table.partitionColumns().stream()
                    .map(column -> name(column.name()))
                    .collect(Collectors.joining(", "))
                + ")");
      }
      if (!table.managed()) {
        lines.add("LOCATION " + string(table.location()));
      }
      addProperties(definition, lines);
    } else {
      ViewDefinition view = (ViewDefinition) definition;
      lines.add(
          "CREATE VIEW "
              + name
              + listed(
                  view.columns().stream()
                      .map(column -> name(column.name()) + comment(column.comment()))));
      addProperties(definition, lines);
      lines.add("AS " + view.sql());
    }
    return String.join("\n", lines);
  }

  private static String format(FormatSpec format) {
    Optional<String> serde = StorageFormats.serde(format.name());
    return serde
            .map(className -> "ROW FORMAT SERDE " + string(className))
            .orElse("USING " + format.name())
        + (format.options().isEmpty()
            ? ""
            : (serde.isPresent() ? "\nWITH SERDEPROPERTIES" : "\nOPTIONS")
                + properties(format.options()));
  }

  private static void addProperties(Definition definition, List<String> lines) {
    if (definition.properties().containsKey(Definition.COMMENT)) {
      lines.add(comment(definition.properties().get(Definition.COMMENT)).strip());
    }
    Map<String, String> properties = Reports.ownProperties(definition);
    if (!properties.isEmpty()) {
      lines.add("TBLPROPERTIES" + properties(properties));
    }
  }

  private static String column(ColumnDefinition column) {
    return name(column.name())
        + " "
        + (column.length() > 0 ? column.typeName() : type(column.type()))
        + (column.notNull() ? " NOT NULL" : "")
        + (column.defaultValue() == null ? "" : " DEFAULT " + column.defaultValue())
        + comment(column.comment());
  }

  private static String key(KeyConstraint key) {
    return switch (key.kind()) {
      case PRIMARY -> "PRIMARY KEY" + names(key.columns());
      case UNIQUE -> "UNIQUE" + names(key.columns());
      case FOREIGN ->
          "FOREIGN KEY"
              + names(key.columns())
              + " REFERENCES "
              + Stream.of(key.referencedTable().split("\\.", -1))
                  .map(DefinitionText::name)
                  .collect(Collectors.joining("."))
              + names(key.referencedColumns());
    };
  }

  private static String names(List<String> names) {
    return names.isEmpty()
        ? ""
        : names.stream().map(DefinitionText::name).collect(Collectors.joining(", ", " (", ")"));
  }

  private static String type(DataType type) {
    if (!type.isNested()) {
      return type.toString();
    }
    return type.fields().stream()
        .map(
            field ->
                (type.kind() == DataType.Kind.STRUCT ? name(field.name()) + ": " : "")
                    + type(field.type()))
        .collect(Collectors.joining(", ", type.kind() + "<", ">"));
  }

  private static String comment(@Nullable String comment) {
    return comment == null ? "" : " COMMENT " + string(comment);
  }

  private static String properties(Map<String, String> properties) {
    return listed(
        properties.entrySet().stream()
            .map(
                entry ->
                    string(entry.getKey())
                        + " = "
                        + string(Reports.shown(entry.getKey(), entry.getValue()))));
  }

  private static String listed(Stream<String> items) {
    return items.collect(Collectors.joining(",\n  ", " (\n  ", ")"));
  }

  private static String name(String name) {
    return name.matches("[a-zA-Z_]\\w*") ? name : "`" + name.replace("`", "``") + "`";
  }

  private static String string(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int index = 0; index < text.length(); index++) {
      char c = text.charAt(index);
      quoted.append(
          c < ' '
              ? "\\%03o".formatted((int) c)
              : c == '\\' || c == '\'' ? "\\" + c : String.valueOf(c));
    }
    return quoted.append('\'').toString();
  }
}

package io.nightjar.compiler.parse;

import static io.nightjar.compiler.parse.TreeReader.string;
import static io.nightjar.compiler.parse.TreeReader.word;
import static io.nightjar.compiler.parse.TreeReader.words;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.compiler.ast.TableClauses.DeclaredColumn;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.runtime.error.UserException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the clauses that describe one table, which may come in any order. */
final class ClauseBuilder {
  private final TreeReader reader;
  private final Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> properties = new TreeMap<>();
  private List<DeclaredColumn> partitionColumns = List.of();
  private @Nullable String provider;
  private @Nullable String rowFormat;
  private @Nullable String fileFormat;
  private @Nullable String location;

  private ClauseBuilder(TreeReader reader) {
    this.reader = reader;
  }

  static TableClauses build(
      TreeReader reader,
      SqlParser.@Nullable TableElementsContext columns,
      List<SqlParser.TableClauseContext> nodes) {
    ClauseBuilder builder = new ClauseBuilder(reader);
    Set<Class<?>> seen = new HashSet<>();
    String format = null;
    for (SqlParser.TableClauseContext node : nodes) {
      if (!seen.add(node.getClass())) {
        throw reader.error(node, "This clause is given twice");
      }
      format =
          SqlException.at(
                  reader.position(node),
                  () -> {
                    builder.add(node);
                    return builder.format();
                  })
              .orElse(null);
    }
    boolean hiveSyntax = builder.rowFormat != null || builder.fileFormat != null;
    return new TableClauses(
        columns(reader, columns),
        builder.partitionColumns,
        format,
        hiveSyntax,
        Map.copyOf(builder.options),
        builder.location,
        Map.copyOf(builder.properties),
        KeyBuilder.keys(reader, columns));
  }

  // Bucketing is passed over: it tunes other engines' joins and changes no row.
  private void add(SqlParser.TableClauseContext node) {
    if (node instanceof SqlParser.ProviderContext using) {
      String name = String.join(".", words(using.qualifiedName()));
      provider =
          name.equalsIgnoreCase("hive")
              ? StorageFormats.HIVE_TEXT
              : StorageFormats.ofProvider(name);
    } else if (node instanceof SqlParser.OptionsClauseContext clause) {
      options.putAll(properties(clause.properties()));
      setLocation(options.remove("path"));
    } else if (node instanceof SqlParser.PropertiesClauseContext clause) {
      properties.putAll(properties(clause.properties()));
    } else if (node instanceof SqlParser.PartitionedByContext clause) {
      partitionColumns = columns(reader, clause.tableElements());
    } else if (node instanceof SqlParser.DelimitedRowsContext clause) {
      rowFormat = StorageFormats.HIVE_TEXT;
      clause
          .delimiter()
          .forEach(delimiter -> options.put(delimiterKey(delimiter), string(delimiter.string())));
    } else if (node instanceof SqlParser.SerdeRowsContext clause) {
      rowFormat = StorageFormats.ofClass(string(clause.string()));
      options.putAll(properties(clause.properties()));
    } else if (node instanceof SqlParser.StoredAsContext clause) {
      fileFormat =
          clause.input != null
              ? StorageFormats.ofClass(string(clause.input))
              : StorageFormats.ofStoredAs(word(clause.identifier()));
    } else if (node instanceof SqlParser.LocationClauseContext clause) {
      setLocation(string(clause.location().string()));
    } else if (node instanceof SqlParser.CommentClauseContext clause) {
      properties.put(Definition.COMMENT, string(clause.comment().string()));
    }
  }

  private void setLocation(@Nullable String path) {
    if (path != null) {
      if (location != null) {
        throw new UserException("Give LOCATION or the path option, not both");
      }
      location = path;
    }
  }

  private Optional<String> format() {
    if (provider != null) {
      if (rowFormat != null || fileFormat != null) {
        throw new UserException("Give USING, or ROW FORMAT and STORED AS, not both");
      }
      String hiveFormat =
          provider.equals(StorageFormats.HIVE_TEXT) ? options.get("fileFormat") : null;
      return Optional.of(hiveFormat == null ? provider : StorageFormats.ofStoredAs(hiveFormat));
    }
    // A file with its own encoding takes no notice of delimiters.
    if (fileFormat != null
        && (rowFormat == null
            || rowFormat.equals(StorageFormats.HIVE_TEXT)
            || !StorageFormats.isLineBased(fileFormat))) {
      return Optional.of(fileFormat);
    }
    return Optional.ofNullable(rowFormat);
  }

  private static String delimiterKey(SqlParser.DelimiterContext node) {
    return switch (node.getStart().getType()) {
      case SqlParser.FIELDS -> "field.delim";
      case SqlParser.COLLECTION -> "collection.delim";
      case SqlParser.MAP -> "mapkey.delim";
      case SqlParser.LINES -> "line.delim";
      case SqlParser.ESCAPED -> "escape.delim";
      default -> "serialization.null.format";
    };
  }

  static Map<String, String> properties(SqlParser.@Nullable PropertiesContext node) {
    Map<String, String> properties = new LinkedHashMap<>();
    for (SqlParser.PropertyContext property :
        node == null ? List.<SqlParser.PropertyContext>of() : node.property()) {
      String value = property.getStop().getText();
      properties.put(
          key(property.propertyKey()),
          property.STRING() != null
              ? Literals.string(value)
              : (property.MINUS_SIGN() == null ? "" : "-") + value.toLowerCase(Locale.ROOT));
    }
    return properties;
  }

  static String key(SqlParser.PropertyKeyContext node) {
    return node.STRING() != null
        ? Literals.string(node.getText())
        : String.join(".", words(node.qualifiedName()));
  }

  static List<DeclaredColumn> columns(
      TreeReader reader, SqlParser.@Nullable TableElementsContext node) {
    if (node == null) {
      return List.of();
    }
    return node.tableElement().stream()
        .map(SqlParser.TableElementContext::columnDefinition)
        .filter(Objects::nonNull)
        .map(column -> column(reader, column))
        .toList();
  }

  static DeclaredColumn column(TreeReader reader, SqlParser.ColumnDefinitionContext node) {
    String name = word(node.identifier());
    boolean notNull = false;
    String defaultValue = null;
    String comment = null;
    for (SqlParser.ColumnOptionContext option : node.columnOption()) {
      notNull |= option.NOT() != null;
      defaultValue = option.DEFAULT() == null ? defaultValue : reader.sql(option.arithmetic());
      comment = option.comment() == null ? comment : string(option.comment().string());
    }
    SqlParser.DataTypeContext type = node.dataType();
    TypeBuilder types = new TypeBuilder(reader);
    return new DeclaredColumn(
        reader.position(node),
        name,
        comment,
        type == null
            ? null
            : new ColumnDefinition(
                name,
                types.type(type),
                types.length(type),
                TypeBuilder.isPadded(type),
                notNull,
                defaultValue,
                comment));
  }
}

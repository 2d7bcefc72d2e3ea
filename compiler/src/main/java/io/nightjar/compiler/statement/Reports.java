package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.DatabaseDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.ViewDefinition;
import io.nightjar.compiler.ast.Report;
import io.nightjar.compiler.bind.Environment;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.operator.window.WindowFunctions;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.GlobPattern;
import org.jspecify.annotations.Nullable;

/** Answers SHOW and DESCRIBE, in the columns that Spark has for them. */
final class Reports {
  private static final Pattern SECRET =
      Pattern.compile("(?i)secret|password|token|credential|access[._]?key|account\\.key");

  private final StatementContext context;
  private final Lookup lookup;

  Reports(StatementContext context) {
    this.context = context;
    this.lookup = context.lookup();
  }

  ReportRows rows(Report report) throws IOException {
    if (report instanceof Report.Databases show) {
      return ReportRows.of("namespace").addAll(matching(lookup.databases(), show.pattern()));
    } else if (report instanceof Report.Tables show) {
      return tables(show);
    } else if (report instanceof Report.FunctionNames show) {
      Set<String> names = new TreeSet<>(Functions.names());
      names.addAll(Aggregates.names());
      names.addAll(WindowFunctions.names());
      return ReportRows.of("function")
          .addAll(matching(names, show.pattern()).filter(name -> !name.startsWith("$")));
    } else if (report instanceof Report.ColumnNames show) {
      return ReportRows.of("col_name")
          .addAll(Columns.names(context.columns(show.table())).stream());
    } else if (report instanceof Report.PartitionNames show) {
      TableDefinition table = lookup.table(show.table());
      PartitionSpec.requirePartitioned(table, show.table().position());
      return ReportRows.of("partition")
          .addAll(
              PartitionSpec.filter(context, table, show.spec(), show.table().position())
                  .matches()
                  .stream());
    } else if (report instanceof Report.TableProperties show) {
      return properties(show);
    } else if (report instanceof Report.CreateStatement show) {
      return ReportRows.of("createtab_stmt").add(DefinitionText.of(lookup.relation(show.table())));
    } else if (report instanceof Report.SettingValues show) {
      return settings(show.key());
    } else if (report instanceof Report.DatabaseDetails describe) {
      DatabaseDefinition database = lookup.database(describe.database());
      return ReportRows.of("info_name", "info_value")
          .add("Catalog Name", Environment.CATALOG)
          .add("Namespace Name", database.key().name())
          .add("Comment", database.properties().getOrDefault(Definition.COMMENT, ""))
          .add("Location", database.location());
    } else if (report instanceof Report.QueryColumns describe) {
      return addColumns(
          columnRows(),
          context.bind(describe.query()).fields().stream().map(ColumnDefinition::of).toList());
    }
    return describe((Report.TableDetails) report);
  }

  private ReportRows tables(Report.Tables show) throws IOException {
    String database =
        show.database() == null
            ? context.state().currentDatabase()
            : lookup.database(show.database()).key().name();
    ReportRows rows =
        new ReportRows(
            List.of(
                new Field("namespace", DataType.STRING),
                new Field(show.onlyViews() ? "viewName" : "tableName", DataType.STRING),
                new Field("isTemporary", DataType.BOOLEAN)));
    for (String name : matching(lookup.tables(database), show.pattern()).toList()) {
      if (!show.onlyViews()
          || lookup.find(new CatalogKey(database, name)).orElse(null) instanceof ViewDefinition) {
        rows.add(database, name, false);
      }
    }
    matching(context.state().temporaryViews().toMap().keySet(), show.pattern())
        .forEach(name -> rows.add("", name, true));
    return rows;
  }

  private ReportRows properties(Report.TableProperties show) throws IOException {
    Definition definition = lookup.relation(show.table());
    ReportRows rows = ReportRows.of("key", "value");
    if (show.key() != null) {
      return rows.add(
          show.key(),
          shown(
              show.key(),
              definition
                  .properties()
                  .getOrDefault(
                      show.key(),
                      "Table "
                          + Environment.CATALOG
                          + "."
                          + definition.key()
                          + " does not have property: "
                          + show.key())));
    }
    ownProperties(definition).forEach((key, value) -> rows.add(key, shown(key, value)));
    return rows;
  }

  private ReportRows settings(@Nullable String key) {
    ReportRows rows = ReportRows.of("key", "value");
    if (key != null) {
      return rows.add(
          key, context.state().value(key).map(value -> shown(key, value)).orElse("<undefined>"));
    }
    context
        .state()
        .variables()
        .toMap()
        .forEach((name, value) -> rows.add(name, shown(name, value)));
    return rows;
  }

  private ReportRows describe(Report.TableDetails describe) throws IOException {
    List<ColumnDefinition> columns = context.columns(describe.table());
    if (describe.column() != null) {
      int index =
          Columns.require(
              Columns.names(columns), describe.column(), "column", describe.table().position());
      ColumnDefinition column = columns.get(index);
      ReportRows rows =
          ReportRows.of("info_name", "info_value")
              .add("col_name", column.name())
              .add("data_type", typeName(column))
              .add("comment", Objects.requireNonNullElse(column.comment(), "NULL"));
      if (describe.extended()
          && context.state().temporaryView(describe.table().parts()).isEmpty()
          && lookup.relation(describe.table()) instanceof TableDefinition table) {
        new Analyses(context).addColumn(rows, described(table, describe), index);
      }
      return rows;
    }
    ReportRows rows = addColumns(columnRows(), columns);
    if (context.state().temporaryView(describe.table().parts()).isPresent()) {
      return rows;
    }
    Definition definition = lookup.relation(describe.table());
    if (definition instanceof TableDefinition table && !table.partitionColumns().isEmpty()) {
      addColumns(
          rows.add("# Partition Information", "", "").add("# col_name", "data_type", "comment"),
          table.partitionColumns());
    }
    String partition = describe.partition().isEmpty() ? null : partitionLocation(describe);
    if (describe.extended()) {
      rows.add("", "", "").add("# Detailed Table Information", "", "");
      details(definition, partition).forEach((name, value) -> rows.add(name, value, ""));
      String size =
          definition instanceof TableDefinition table
              ? new Analyses(context).size(described(table, describe))
              : "";
      if (!size.isEmpty()) {
        rows.add(partition == null ? "Statistics" : "Partition Statistics", size, "");
      }
    }
    return rows;
  }

  private TableDefinition described(TableDefinition table, Report.TableDetails describe) {
    return Analyses.only(
        table,
        PartitionSpec.of(context, table, describe.partition(), describe.table().position())
            .matches());
  }

  private String partitionLocation(Report.TableDetails describe) throws IOException {
    TableDefinition table = lookup.table(describe.table());
    PartitionSpec spec =
        PartitionSpec.of(context, table, describe.partition(), describe.table().position());
    if (!table.partitions().containsKey(spec.name())) {
      context.unknowns().requireFiles(table.location());
      throw spec.noMatch();
    }
    return table.partitionLocation(spec.name());
  }

  private static Map<String, String> details(
      Definition definition, @Nullable String partitionLocation) {
    Map<String, String> details = new LinkedHashMap<>();
    details.put("Database", definition.key().database());
    details.put("Table", definition.key().name());
    if (definition instanceof TableDefinition table) {
      details.put("Type", table.managed() ? "MANAGED" : "EXTERNAL");
      details.put("Provider", table.format().name());
      details.put("Location", Objects.requireNonNullElse(partitionLocation, table.location()));
      details.put("Storage Properties", listed(table.format().options()));
    } else {
      details.put("Type", "VIEW");
      details.put("View Text", ((ViewDefinition) definition).sql());
    }
    details.put("Comment", definition.properties().getOrDefault(Definition.COMMENT, ""));
    details.put("Table Properties", listed(ownProperties(definition)));
    details.values().removeIf(value -> value.isEmpty() || value.equals("[]"));
    return details;
  }

  private static String listed(Map<String, String> properties) {
    return properties.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + shown(entry.getKey(), entry.getValue()))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  /** The properties without the comment. */
  static Map<String, String> ownProperties(Definition definition) {
    Map<String, String> properties = new TreeMap<>(definition.properties());
    properties.remove(Definition.COMMENT);
    return properties;
  }

  static String shown(String key, String value) {
    return SECRET.matcher(key).find() ? "*********(redacted)" : value;
  }

  private static ReportRows columnRows() {
    return ReportRows.of("col_name", "data_type", "comment");
  }

  private static ReportRows addColumns(ReportRows rows, List<ColumnDefinition> columns) {
    columns.forEach(column -> rows.add(column.name(), typeName(column), column.comment()));
    return rows;
  }

  private static String typeName(ColumnDefinition column) {
    return column.length() > 0
        ? column.typeName().toLowerCase(Locale.ROOT)
        : typeName(column.type());
  }

  private static String typeName(DataType type) {
    if (!type.isNested()) {
      return type.toString().toLowerCase(Locale.ROOT);
    }
    return type.fields().stream()
        .map(
            field ->
                (type.kind() == DataType.Kind.STRUCT ? field.name() + ":" : "")
                    + typeName(field.type()))
        .collect(Collectors.joining(",", type.kind().name().toLowerCase(Locale.ROOT) + "<", ">"));
  }

  private static Stream<String> matching(Set<String> names, String pattern) {
    List<GlobPattern> choices =
        Stream.of(pattern.strip().toLowerCase(Locale.ROOT).split("\\|", -1))
            .map(choice -> new GlobPattern(choice.replaceAll("[\\\\\\[\\]{}?]", "\\\\$0")))
            .toList();
    return names.stream().filter(name -> choices.stream().anyMatch(choice -> choice.matches(name)));
  }
}

package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.DirectorySnapshot;
import io.nightjar.catalog.FileListing;
import io.nightjar.catalog.PartitionDefinition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.Statement.IfTaken;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.compiler.ast.TableClauses.DeclaredColumn;
import io.nightjar.compiler.parse.StorageFormats;
import io.nightjar.compiler.statement.StatementContext.Rows;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.format.Formats;
import io.nightjar.runtime.format.PartitionPaths;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Compiles one CREATE TABLE. */
final class TableCreation {
  private final StatementContext context;
  private final Statement.CreateTable statement;
  private final TableClauses clauses;
  private final Position position;

  TableCreation(StatementContext context, Statement.CreateTable statement) {
    this.context = context;
    this.statement = statement;
    this.clauses = statement.clauses();
    this.position = statement.name().position();
  }

  Command compile() throws IOException {
    CatalogKey key = context.lookup().key(statement.name());
    String defaultLocation = context.lookup().defaultLocation(key, position);
    Definition existing = context.lookup().find(key).orElse(null);
    if (existing != null && statement.ifTaken() == IfTaken.SKIP) {
      return Command.NOTHING;
    } else if (existing != null && statement.ifTaken() == IfTaken.FAIL) {
      throw Lookup.taken(statement.name(), "Drop it first, or write IF NOT EXISTS");
    }
    String location =
        clauses.location() == null
            ? defaultLocation
            : context.locations().qualify(clauses.location());
    FormatSpec format =
        new FormatSpec(
            clauses.format() != null
                ? clauses.format()
                : context.state().settings().defaultFormat(),
            clauses.options());
    TableDefinition bare =
        new TableDefinition(
            key,
            List.of(),
            List.of(),
            format,
            location,
            !statement.external() && clauses.location() == null,
            clauses.properties(),
            Map.of());
    Rows rows = statement.query() == null ? null : context.bind(statement.query());
    TableDefinition table =
        rows != null
            ? withQueryColumns(bare, rows)
            : statement.like() != null
                ? like(bare, statement.like())
                : clauses.columns().isEmpty()
                    ? inferred(bare)
                    : withColumns(bare, typed(clauses.columns()));
    table = DeclaredKeys.added(table, clauses.keys(), context.lookup());
    check(context, table, position);
    if (existing != null) {
      return replacement(existing, table, rows);
    }
    if (table.managed() || rows != null) {
      context.requireEmpty(location, position);
    }
    List<CatalogChange> creation = List.of(new CatalogChange.Create(table));
    boolean missing = !FileListing.isGlob(location) && context.listing().status(location).isEmpty();
    return new Command.Publish(
        writes(table, rows, Write.Mode.CREATE),
        missing && rows == null ? List.of(new DirectoryChange.Create(location)) : List.of(),
        creation);
  }

  private Command replacement(Definition existing, TableDefinition table, @Nullable Rows rows)
      throws IOException {
    if (!(existing instanceof TableDefinition old)
        || !old.managed()
        || !table.managed()
        || !old.location().equals(table.location())
        || (rows != null && !table.partitionColumns().isEmpty())) {
      throw new SqlException(
          position,
          "CREATE OR REPLACE TABLE is not supported for an external table, a view or a partitioned query. Drop `"
              + statement.name()
              + "` first");
    }
    return new Command.Publish(
        writes(table, rows, Write.Mode.OVERWRITE),
        rows == null ? List.of(new DirectoryChange.Clear(table.location())) : List.of(),
        List.of(new CatalogChange.Replace(table)));
  }

  private List<Write> writes(TableDefinition table, @Nullable Rows rows, Write.Mode mode)
      throws IOException {
    if (rows == null) {
      return List.of();
    }
    List<String> names = Field.names(rows.fields());
    List<Expr> columns = new ArrayList<>();
    for (ColumnDefinition column : table.allColumns()) {
      int index = Columns.indexOf(names, column.name());
      columns.add(
          Casts.explicit(
              new Expr.Column(index, rows.fields().get(index).type()),
              column.type(),
              context.session()));
    }
    return List.of(
        Inserts.tableWrite(
            context,
            table,
            new Rows(
                rows.algebra(),
                rows.algebra().project(rows.relation(), columns),
                ColumnDefinition.fields(table.allColumns())),
            mode));
  }

  private TableDefinition withQueryColumns(TableDefinition bare, Rows rows) {
    if (!clauses.columns().isEmpty()
        || clauses.partitionColumns().stream().anyMatch(column -> column.definition() != null)) {
      throw new SqlException(
          position,
          "A table made from a query takes its columns from it. Name them in the query, and give PARTITIONED BY no types");
    }
    return withColumns(bare, rows.definitions());
  }

  private TableDefinition like(TableDefinition bare, Statement.ObjectName name) throws IOException {
    if (context.state().temporaryView(name.parts()).isEmpty()
        && context.lookup().relation(name) instanceof TableDefinition source) {
      FormatSpec format = clauses.format() == null ? source.format() : bare.format();
      return new TableDefinition(
          bare.key(),
          source.columns(),
          source.partitionColumns(),
          format,
          bare.location(),
          bare.managed(),
          bare.properties(),
          Map.of());
    }
    return withColumns(bare, context.columns(name));
  }

  private TableDefinition inferred(TableDefinition bare) throws IOException {
    FormatSpec format = context.format(bare);
    boolean schemaGiven =
        format.options().keySet().stream()
            .anyMatch(
                option -> option.startsWith("avro.schema.") || option.startsWith("avroschema"));
    if (schemaGiven) {
      return withColumns(
          bare,
          context
              .filesInPlace()
              .infer(
                  new DirectorySnapshot(
                      bare.key().toString(),
                      format,
                      List.of(),
                      List.of(),
                      List.of(),
                      context.listing()))
              .stream()
              .map(ColumnDefinition::of)
              .toList());
    } else if (clauses.location() == null || !clauses.partitionColumns().isEmpty()) {
      throw new SqlException(
          position,
          "Give the table's columns, a query, or the LOCATION of files to take the columns from (and then no PARTITIONED BY)");
    }
    TableSnapshot files =
        context.snapshot(bare.key().toString(), bare.location(), format, List.of());
    TableDefinition table =
        new TableDefinition(
            bare.key(),
            files.storedColumns().stream().map(ColumnDefinition::of).toList(),
            files.partitionColumns().stream().map(ColumnDefinition::of).toList(),
            bare.format(),
            bare.location(),
            false,
            bare.properties(),
            Map.of());
    Map<String, PartitionDefinition> partitions = new TreeMap<>();
    for (TableSnapshot.Slice slice :
        files.partitionColumns().isEmpty() ? List.<TableSnapshot.Slice>of() : files.slices()) {
      PartitionStatements.addFound(
          table,
          PartitionPaths.format(files.partitionColumns(), slice.values(), context.session()),
          slice.location(),
          partitions);
    }
    return table.withPartitions(partitions);
  }

  /** Partition columns are declared with their types, or are named among the others. */
  private TableDefinition withColumns(TableDefinition bare, List<ColumnDefinition> declared) {
    Columns.requireDistinct(Columns.names(declared), position);
    List<ColumnDefinition> columns = new ArrayList<>(declared);
    List<ColumnDefinition> partitionColumns = new ArrayList<>();
    for (DeclaredColumn column : clauses.partitionColumns()) {
      partitionColumns.add(
          column.definition() != null
              ? column.typed()
              : columns.remove(
                  Columns.require(
                      Columns.names(columns), column.name(), "column", column.position())));
    }
    if (bare.format().name().equals(StorageFormats.OPEN_CSV)) {
      // This SerDe gives strings whatever the statement declares.
      columns.replaceAll(
          column ->
              ColumnDefinition.of(new Field(column.name(), DataType.STRING))
                  .withComment(column.comment()));
    }
    return new TableDefinition(
        bare.key(),
        columns,
        partitionColumns,
        bare.format(),
        bare.location(),
        bare.managed(),
        bare.properties(),
        Map.of());
  }

  static List<ColumnDefinition> typed(List<DeclaredColumn> columns) {
    return columns.stream().map(DeclaredColumn::typed).toList();
  }

  /** Refuses a definition that could not be read or written. */
  static void check(StatementContext context, TableDefinition table, Position position) {
    if (table.columns().isEmpty()) {
      throw new SqlException(position, "A table needs a column that is not a partition column");
    }
    Columns.requireDistinct(Columns.names(table.allColumns()), position);
    for (ColumnDefinition column : table.partitionColumns()) {
      if (column.type().isNested() || column.type().equals(DataType.NULL)) {
        throw new SqlException(
            position,
            "The partition column `" + column.name() + "` cannot be of type " + column.type());
      }
    }
    table.allColumns().forEach(column -> StoreAssignment.defaultValue(column, context));
    checkFormat(context.format(table), ColumnDefinition.fields(table.columns()), position);
  }

  static void checkFormat(FormatSpec format, List<Field> columns, Position position) {
    SqlException.at(
        position,
        () -> {
          Formats.of(format).checkSchema(columns);
          return format;
        });
  }
}

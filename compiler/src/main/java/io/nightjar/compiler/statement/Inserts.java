package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.compiler.parse.StorageFormats;
import io.nightjar.compiler.statement.StatementContext.Rows;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.Field;
import io.nightjar.stages.graph.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Compiles the statements that put rows in a table or a directory. */
final class Inserts {
  private final StatementContext context;

  /** What one branch of a statement writes: a directory, or the partitions that start alike. */
  private record Scope(String path, boolean overwrite) {}

  private final List<Scope> scopes = new ArrayList<>();
  private final List<Write> writes = new ArrayList<>();
  private final List<CatalogChange> changes = new ArrayList<>();

  Inserts(StatementContext context) {
    this.context = context;
  }

  Command compile(Statement.Insert insert) throws IOException {
    for (Statement.InsertBranch branch : insert.branches()) {
      if (branch instanceof Statement.IntoTable into) {
        intoTable(into);
      } else {
        intoDirectory((Statement.IntoDirectory) branch);
      }
    }
    return new Command.Publish(List.copyOf(writes), List.of(), List.copyOf(changes));
  }

  /** A query whose rows go to the directory of {@code --output}. */
  Command compile(Query query, OutputDirectory output) throws IOException {
    Write write =
        directoryWrite(
            query,
            context.locations().qualify(output.location()),
            output.format(),
            output.overwrite() ? Write.Mode.OVERWRITE : Write.Mode.CREATE,
            query.position());
    return new Command.Publish(List.of(write), List.of(), List.of());
  }

  private void intoDirectory(Statement.IntoDirectory into) throws IOException {
    TableClauses clauses = into.clauses();
    if (!clauses.partitionColumns().isEmpty()) {
      throw SqlException.unsupported(into.position(), "PARTITIONED BY on a directory");
    }
    String location = context.locations().qualify(into.location(), into.local());
    claim(new Scope(location, true), into.position());
    writes.add(
        directoryWrite(
            into.query(),
            location,
            new FormatSpec(
                Objects.requireNonNullElse(clauses.format(), StorageFormats.HIVE_TEXT),
                clauses.options()),
            Write.Mode.OVERWRITE,
            into.position()));
  }

  private Write directoryWrite(
      Query query, String location, FormatSpec format, Write.Mode mode, Position position)
      throws IOException {
    context.requireDirectory(location, position);
    Rows rows = context.bind(query);
    if (!StorageFormats.isPositional(format.name())) {
      Columns.requireDistinct(Field.names(rows.fields()), query.position());
    }
    TableCreation.checkFormat(format, rows.fields(), position);
    return new Write(
        context.plan(
            rows,
            new Sink.TableFiles(
                context.state().settings().appliedTo(format), rows.fields(), List.of())),
        location,
        location,
        mode,
        null);
  }

  private void intoTable(Statement.IntoTable into) throws IOException {
    Position position = into.table().position();
    TableDefinition table = context.lookup().table(into.table());
    PartitionSpec spec = PartitionSpec.of(context, table, into.partition(), position);
    if (into.ifNotExists() && !(into.overwrite() && spec.isComplete())) {
      throw new SqlException(
          position, "IF NOT EXISTS needs INSERT OVERWRITE and a value for every partition column");
    }
    Rows rows = tableRows(into, table, spec);
    if (into.ifNotExists() && table.partitions().containsKey(spec.name())) {
      return;
    }
    claim(new Scope(table.location() + "/" + spec.leadingName(), into.overwrite()), position);
    Write.Mode mode = into.overwrite() ? Write.Mode.OVERWRITE : Write.Mode.APPEND;
    if (spec.isComplete()) {
      String name = spec.name();
      context.requireDirectory(table.partitionLocation(name), position);
      Sink sink =
          new Sink.TableFiles(
              context.format(table), ColumnDefinition.fields(table.columns()), List.of(), true);
      writes.add(
          new Write(
              context.plan(rows, sink),
              table.key() + "/" + name,
              table.partitionLocation(name),
              mode,
              null));
      changes.add(CatalogChange.Partitions.adding(table.key(), List.of(name)));
    } else {
      context.requireDirectory(table.location(), position);
      writes.add(tableWrite(context, table, rows, mode));
    }
  }

  /** A write of rows that have all of the table's columns. */
  static Write tableWrite(
      StatementContext context, TableDefinition table, Rows rows, Write.Mode mode)
      throws IOException {
    Sink sink =
        new Sink.TableFiles(
            context.format(table),
            ColumnDefinition.fields(table.columns()),
            ColumnDefinition.fields(table.partitionColumns()),
            true);
    return new Write(
        context.plan(rows, sink),
        table.key().toString(),
        table.location(),
        mode,
        table.partitionColumns().isEmpty() ? null : table);
  }

  /** The query's rows in the table's columns. A partition that is named in full adds none. */
  private Rows tableRows(Statement.IntoTable into, TableDefinition table, PartitionSpec spec) {
    Position position = into.table().position();
    List<ColumnDefinition> open = new ArrayList<>(table.columns());
    Map<ColumnDefinition, Expr> values = new HashMap<>();
    for (int index = 0; index < table.partitionColumns().size(); index++) {
      ColumnDefinition column = table.partitionColumns().get(index);
      spec.value(index).ifPresentOrElse(value -> values.put(column, value), () -> open.add(column));
    }
    List<ColumnDefinition> filled =
        into.columns().isEmpty() ? open : named(open, into.columns(), position);
    Rows rows =
        context.bind(
            into.byName() ? into.query() : new DefaultValues(filled, context).fill(into.query()));
    if (into.byName()) {
      filled = named(open, Field.names(rows.fields()), into.query().position());
    }
    if (rows.fields().size() != filled.size()) {
      throw new SqlException(
          position,
          "The query gives "
              + rows.fields().size()
              + " columns, and "
              + table.key()
              + " takes "
              + filled.size()
              + " here: "
              + String.join(", ", Columns.names(filled)));
    }
    for (int index = 0; index < filled.size(); index++) {
      ColumnDefinition target = filled.get(index);
      Expr given = new Expr.Column(index, rows.fields().get(index).type());
      values.put(
          target,
          into.byName()
              ? SqlException.at(
                  position,
                  () ->
                      new MembersByName(target.name(), context.session())
                          .arrange(given, target.type(), 0))
              : given);
    }
    List<ColumnDefinition> targets = spec.isComplete() ? table.columns() : table.allColumns();
    List<Expr> columns = new ArrayList<>();
    for (ColumnDefinition target : targets) {
      Expr value =
          values.containsKey(target)
              ? values.get(target)
              : StoreAssignment.defaultValue(target, context);
      columns.add(
          SqlException.at(
              position,
              () ->
                  StoreAssignment.constrained(
                      StoreAssignment.cast(value, target, context), target, context.session())));
    }
    return new Rows(
        rows.algebra(),
        rows.algebra().project(rows.relation(), columns),
        ColumnDefinition.fields(targets));
  }

  private static List<ColumnDefinition> named(
      List<ColumnDefinition> columns, List<String> names, Position position) {
    Columns.requireDistinct(names, position);
    List<String> known = Columns.names(columns);
    return names.stream()
        .map(name -> columns.get(Columns.require(known, name, "column", position)))
        .toList();
  }

  private void claim(Scope scope, Position position) {
    for (Scope earlier : scopes) {
      if ((scope.overwrite() || earlier.overwrite())
          && (Locations.isWithin(scope.path(), earlier.path())
              || Locations.isWithin(earlier.path(), scope.path()))) {
        throw new SqlException(
            position,
            "Another INSERT of this statement writes to the same place, and one would overwrite the other");
      }
    }
    scopes.add(scope);
  }
}

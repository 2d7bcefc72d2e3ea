package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.PartitionDefinition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.ViewDefinition;
import io.nightjar.compiler.ast.Alteration;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement.ObjectName;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.runtime.format.FormatSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Compiles one ALTER TABLE or ALTER VIEW. */
final class Alterations {
  /** Hive's property that turns a managed table into an external one, and back. */
  private static final String EXTERNAL = "EXTERNAL";

  private final StatementContext context;
  private final ObjectName name;

  Alterations(StatementContext context, ObjectName name) {
    this.context = context;
    this.name = name;
  }

  Command compile(Alteration alteration) throws IOException {
    if (alteration instanceof Alteration.Rename rename) {
      return rename(rename.name());
    } else if (alteration instanceof Alteration.ChangeProperties change) {
      return replace(withProperties(context.lookup().relation(name), change));
    } else if (alteration instanceof Alteration.Redefine redefine) {
      if (!(context.lookup().relation(name) instanceof ViewDefinition view)) {
        throw new SqlException(
            name.position(), "`" + name + "` is a table, and only a view has a query");
      }
      return replace(
          new ViewStatements(context)
              .define(view.key(), redefine.query(), redefine.sql(), List.of(), view.properties()));
    }
    TableDefinition table = context.lookup().table(name);
    if (alteration instanceof Alteration.AddColumns add) {
      return replace(
          table.withColumns(
              Stream.concat(table.columns().stream(), addedColumns(add).stream()).toList()));
    } else if (alteration instanceof Alteration.ChangeColumn change) {
      return replace(withChangedColumn(table, change));
    } else if (alteration instanceof Alteration.SetOptions set) {
      Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      options.putAll(table.format().options());
      options.putAll(set.options());
      return replace(
          table.withProperties(new FormatSpec(table.format().name(), options), table.properties()));
    } else if (alteration instanceof Alteration.SetLocation set && set.partition().isEmpty()) {
      // The partitions stay where they are.
      return replace(
          table
              .withPartitions(relocated(table, UnaryOperator.identity()))
              .withPlace(
                  table.key(), context.locations().qualify(set.location()), table.managed()));
    }
    return new PartitionStatements(context, table, name.position()).alter(alteration);
  }

  private Command replace(Definition definition) {
    if (definition instanceof TableDefinition table) {
      TableCreation.check(context, table, name.position());
    }
    return Command.Publish.of(new CatalogChange.Replace(definition));
  }

  private static List<ColumnDefinition> addedColumns(Alteration.AddColumns add) {
    for (TableClauses.DeclaredColumn column : add.columns()) {
      if (column.typed().notNull() || column.typed().defaultValue() != null) {
        throw SqlException.unsupported(
            column.position(), "Adding a column with NOT NULL or DEFAULT");
      }
    }
    return TableCreation.typed(add.columns());
  }

  private static TableDefinition withChangedColumn(
      TableDefinition table, Alteration.ChangeColumn change) {
    TableClauses.DeclaredColumn changed = change.column();
    List<ColumnDefinition> columns = new ArrayList<>(table.columns());
    int index =
        Columns.require(Columns.names(columns), change.name(), "column", changed.position());
    ColumnDefinition column = columns.get(index);
    if (!changed.name().equalsIgnoreCase(column.name())
        || (changed.definition() != null
            && !changed.typed().typeName().equals(column.typeName()))) {
      throw SqlException.unsupported(changed.position(), "Changing a column's name or type");
    }
    columns.set(index, column.withComment(changed.comment()));
    return table.withColumns(columns);
  }

  private static Definition withProperties(
      Definition definition, Alteration.ChangeProperties change) {
    Map<String, String> properties = new TreeMap<>(definition.properties());
    properties.putAll(change.set());
    change.unset().forEach(properties::remove);
    if (definition instanceof ViewDefinition view) {
      return new ViewDefinition(
          view.key(),
          view.columns(),
          view.sql(),
          view.queryColumns(),
          view.currentDatabase(),
          properties);
    }
    TableDefinition table = (TableDefinition) definition;
    properties.remove(EXTERNAL);
    String external = change.set().get(EXTERNAL);
    return table
        .withProperties(table.format(), properties)
        .withPlace(
            table.key(),
            table.location(),
            external == null ? table.managed() : external.equalsIgnoreCase("false"));
  }

  private Command rename(ObjectName newName) throws IOException {
    if (context.state().temporaryView(name.parts()).isPresent()) {
      if (newName.parts().size() != name.parts().size()) {
        throw new SqlException(
            newName.position(), "A temporary view cannot be moved to a database");
      } else if (context.state().temporaryView(newName.parts()).isPresent()) {
        throw Lookup.taken(newName, "Drop it first");
      }
      return Command.NOTHING;
    }
    Definition definition = context.lookup().relation(name);
    CatalogKey written = context.lookup().key(newName);
    CatalogKey key =
        newName.parts().size() == 1
            ? new CatalogKey(definition.key().database(), written.name())
            : written;
    String location = context.lookup().defaultLocation(key, newName.position());
    if (context.lookup().find(key).isPresent()) {
      throw Lookup.taken(newName, "Drop it first");
    }
    List<DirectoryChange> moves = new ArrayList<>();
    Definition renamed;
    if (definition instanceof ViewDefinition view) {
      renamed =
          new ViewDefinition(
              key,
              view.columns(),
              view.sql(),
              view.queryColumns(),
              view.currentDatabase(),
              view.properties());
    } else {
      TableDefinition table = (TableDefinition) definition;
      renamed = table.withPlace(key, table.location(), table.managed());
      // A managed table's directory follows its name, so that the old name can be used again.
      if (table.managed()
          && table
              .location()
              .equals(context.lookup().defaultLocation(table.key(), name.position()))) {
        context.requireEmpty(location, newName.position());
        moves.add(new DirectoryChange.Move(table.location(), location));
        renamed =
            table
                .withPartitions(
                    relocated(
                        table,
                        old ->
                            Locations.isWithin(old, table.location())
                                ? location + old.substring(table.location().length())
                                : old))
                .withPlace(key, location, true);
      }
    }
    return new Command.Publish(
        List.of(),
        moves,
        List.of(new CatalogChange.Create(renamed), new CatalogChange.Remove(definition.key())));
  }

  private static Map<String, PartitionDefinition> relocated(
      TableDefinition table, UnaryOperator<String> move) {
    Map<String, PartitionDefinition> partitions = new TreeMap<>();
    table
        .partitions()
        .keySet()
        .forEach(
            partition ->
                partitions.put(
                    partition,
                    new PartitionDefinition(
                        partition, move.apply(table.partitionLocation(partition)))));
    return partitions;
  }
}

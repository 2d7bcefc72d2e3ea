package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.DatabaseDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.ViewDefinition;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Compiles the statements that make, change and drop databases, and drop what they hold. */
final class DatabaseStatements {
  private final StatementContext context;
  private final Lookup lookup;

  DatabaseStatements(StatementContext context) {
    this.context = context;
    this.lookup = context.lookup();
  }

  Command create(Statement.CreateDatabase statement) throws IOException {
    CatalogKey key = lookup.databaseKey(statement.name());
    if (lookup.findDatabase(key).isPresent()) {
      if (statement.ifTaken() == Statement.IfTaken.SKIP) {
        return Command.NOTHING;
      }
      throw Lookup.taken(statement.name(), "Write IF NOT EXISTS to keep it");
    }
    String location =
        statement.location() == null
            ? lookup.defaultLocation(key)
            : context.locations().qualify(statement.location());
    return Command.Publish.of(
        new CatalogChange.Create(new DatabaseDefinition(key, location, statement.properties())));
  }

  Command alter(Statement.AlterDatabase statement) throws IOException {
    DatabaseDefinition database = lookup.database(statement.name());
    Map<String, String> properties = new TreeMap<>(database.properties());
    properties.putAll(statement.properties());
    String location =
        statement.location() == null
            ? database.location()
            : context.locations().qualify(statement.location());
    return Command.Publish.of(
        new CatalogChange.Replace(new DatabaseDefinition(database.key(), location, properties)));
  }

  Command drop(Statement.DropDatabase statement) throws IOException {
    Position position = statement.name().position();
    CatalogKey key = lookup.databaseKey(statement.name());
    if (key.database().equals(CatalogKey.DEFAULT_DATABASE)) {
      throw new SqlException(position, "The default database cannot be dropped");
    } else if (statement.ifExists() && lookup.findDatabase(key).isEmpty()) {
      return Command.NOTHING;
    }
    lookup.database(statement.name());
    Set<String> names = lookup.tables(key.database());
    if (!names.isEmpty() && !statement.cascade()) {
      throw new SqlException(
          position,
          "The database " + key + " is not empty. Write CASCADE to drop its tables and views too");
    }
    // The database's own directory stays: the files of external tables may lie in it.
    List<DirectoryChange> directories = new ArrayList<>();
    List<CatalogChange> changes = new ArrayList<>();
    for (String name : names) {
      CatalogKey table = new CatalogKey(key.database(), name);
      lookup.find(table).ifPresent(definition -> directories.addAll(ownedDirectories(definition)));
      changes.add(new CatalogChange.Remove(table));
    }
    changes.add(new CatalogChange.Remove(key));
    return new Command.Publish(List.of(), directories, changes);
  }

  Command drop(Statement.Drop statement) throws IOException {
    Statement.ObjectName name = statement.name();
    if (context.state().temporaryView(name.parts()).isPresent()) {
      return Command.NOTHING;
    }
    Optional<CatalogKey> key = Lookup.key(name.parts(), context.state().currentDatabase());
    if (statement.ifExists() && (key.isEmpty() || lookup.find(key.get()).isEmpty())) {
      return Command.NOTHING;
    }
    Definition definition = lookup.relation(name);
    if (statement.view() && !(definition instanceof ViewDefinition)) {
      throw new SqlException(name.position(), "`" + name + "` is a table. Use DROP TABLE");
    }
    return new Command.Publish(
        List.of(),
        ownedDirectories(definition),
        List.of(new CatalogChange.Remove(definition.key())));
  }

  private static List<DirectoryChange> ownedDirectories(Definition definition) {
    return definition instanceof TableDefinition table && table.managed()
        ? List.of(new DirectoryChange.Trash(table.location()))
        : List.of();
  }
}

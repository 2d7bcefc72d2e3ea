package io.nightjar.compiler.statement;

import io.nightjar.catalog.Catalog;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.DatabaseDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement.ObjectName;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.compiler.bind.Environment;
import io.nightjar.compiler.parse.ScriptState;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds what names stand for in the catalog, and says what is wrong when they stand for nothing.
 */
final class Lookup {
  private final Catalog catalog;
  private final String warehouse;
  private final ScriptState state;
  private final Unknowns unknowns;

  Lookup(Catalog catalog, String warehouse, ScriptState state, Unknowns unknowns) {
    this.catalog = catalog;
    this.warehouse = warehouse;
    this.state = state;
    this.unknowns = unknowns;
  }

  /** The key of a table or view. It is empty if no table could have this name. */
  static Optional<CatalogKey> key(List<String> name, String currentDatabase) {
    List<String> parts =
        name.size() == 3 && name.get(0).equalsIgnoreCase(Environment.CATALOG)
            ? name.subList(1, 3)
            : name;
    if (parts.size() > 2 || !parts.stream().allMatch(CatalogKey::isValidName)) {
      return Optional.empty();
    }
    return Optional.of(
        new CatalogKey(
            parts.size() == 2 ? parts.get(0) : currentDatabase, parts.get(parts.size() - 1)));
  }

  CatalogKey key(ObjectName name) {
    return key(name.parts(), state.currentDatabase()).orElseThrow(() -> invalid(name));
  }

  CatalogKey databaseKey(ObjectName name) {
    boolean qualified =
        name.parts().size() == 2 && name.parts().get(0).equalsIgnoreCase(Environment.CATALOG);
    if ((name.parts().size() > 1 && !qualified) || !CatalogKey.isValidName(name.last())) {
      throw invalid(name);
    }
    return CatalogKey.ofDatabase(name.last());
  }

  private static SqlException invalid(ObjectName name) {
    return new SqlException(
        name.position(),
        "`"
            + name
            + "` is not a valid name. A database, and a table in it, are each named with up to "
            + CatalogKey.MAX_NAME_LENGTH
            + " letters, digits and underscores");
  }

  Optional<Definition> find(CatalogKey key) throws IOException {
    Optional<Definition> found = catalog.find(key);
    if (found.isEmpty()) {
      unknowns.requireName(key.name());
    }
    return found;
  }

  Optional<DatabaseDefinition> findDatabase(CatalogKey key) throws IOException {
    Optional<DatabaseDefinition> stored = find(key).map(DatabaseDefinition.class::cast);
    return stored.isEmpty() && key.database().equals(CatalogKey.DEFAULT_DATABASE)
        ? Optional.of(new DatabaseDefinition(key, warehouse, Map.of()))
        : stored;
  }

  DatabaseDefinition database(ObjectName name) throws IOException {
    return database(databaseKey(name).database(), name.position());
  }

  DatabaseDefinition database(String name, Position position) throws IOException {
    Optional<DatabaseDefinition> database = findDatabase(CatalogKey.ofDatabase(name));
    if (database.isEmpty()) {
      throw new SqlException(position, unknownDatabase(name));
    }
    return database.get();
  }

  String unknownDatabase(String name) throws IOException {
    return "Unknown database `" + name + "`" + Suggestions.didYouMean(name, databases());
  }

  Set<String> databases() throws IOException {
    Set<String> names = new TreeSet<>(catalog.databases());
    names.add(CatalogKey.DEFAULT_DATABASE);
    return names;
  }

  Set<String> tables(String database) throws IOException {
    return new TreeSet<>(catalog.tables(database));
  }

  /** Where a database lies unless its statement says otherwise. */
  String defaultLocation(CatalogKey database) {
    return warehouse + "/" + database.database() + ".db";
  }

  /** Where a table lies unless its statement says otherwise. Its database must exist. */
  String defaultLocation(CatalogKey table, Position position) throws IOException {
    return database(table.database(), position).location() + "/" + table.name();
  }

  /** A table or view of the catalog, which must exist. */
  Definition relation(ObjectName name) throws IOException {
    if (state.temporaryView(name.parts()).isPresent()) {
      throw new SqlException(
          name.position(), "`" + name + "` is a temporary view, and this statement needs a table");
    }
    CatalogKey key = key(name);
    Optional<Definition> found = find(key);
    if (found.isEmpty()) {
      database(key.database(), name.position());
      throw new SqlException(
          name.position(),
          "Unknown table or view `"
              + name
              + "`"
              + Suggestions.didYouMean(key.name(), tables(key.database())));
    }
    return found.get();
  }

  TableDefinition table(ObjectName name) throws IOException {
    if (relation(name) instanceof TableDefinition table) {
      return table;
    }
    throw new SqlException(
        name.position(), "`" + name + "` is a view, and this statement needs a table");
  }

  static SqlException taken(ObjectName name, String advice) {
    return new SqlException(name.position(), "`" + name + "` already exists. " + advice);
  }
}

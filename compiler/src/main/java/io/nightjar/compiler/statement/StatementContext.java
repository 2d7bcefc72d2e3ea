package io.nightjar.compiler.statement;

import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.DirectorySnapshot;
import io.nightjar.catalog.FileListing;
import io.nightjar.catalog.FilesInPlace;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.TableSnapshot;
import io.nightjar.catalog.ViewDefinition;
import io.nightjar.compiler.algebra.Algebra;
import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement.ObjectName;
import io.nightjar.compiler.bind.BoundQuery;
import io.nightjar.compiler.bind.Environment;
import io.nightjar.compiler.bind.QueryBinder;
import io.nightjar.compiler.cost.Experience;
import io.nightjar.compiler.parse.ScriptState;
import io.nightjar.compiler.plan.Planner;
import io.nightjar.compiler.plan.QueryPlan;
import io.nightjar.compiler.plan.Resources;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Evaluators;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.stages.graph.Sink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.calcite.rel.RelNode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;

/** What the compilation of one statement works with. */
final class StatementContext {
  private final Configuration configuration;
  private final Resources resources;
  private final Experience experience;
  private final ScriptState state;
  private final Session session;
  private final FileListing listing;
  private final Lookup lookup;
  private final Unknowns unknowns;
  private final Map<Object, TableSnapshot> snapshots = new HashMap<>();

  /** A bound query, with the algebra that can build on it. */
  record Rows(Algebra algebra, RelNode relation, List<Field> fields, List<Integer> charLengths) {
    Rows(Algebra algebra, RelNode relation, List<Field> fields) {
      this(algebra, relation, fields, Collections.nCopies(fields.size(), 0));
    }

    /** The columns of a table that is made from these rows. */
    List<ColumnDefinition> definitions() {
      List<ColumnDefinition> columns = new ArrayList<>();
      for (Field field : fields) {
        int length = charLengths.get(columns.size());
        columns.add(
            new ColumnDefinition(
                field.name(), field.type(), length, length > 0, false, null, null));
      }
      return columns;
    }
  }

  private record FileSource(String location, FormatSpec format, List<Field> declared) {}

  StatementContext(
      Configuration configuration,
      Resources resources,
      Experience experience,
      ScriptState state,
      Session session,
      FileListing listing,
      Lookup lookup,
      Unknowns unknowns) {
    this.configuration = configuration;
    this.resources = resources;
    this.experience = experience;
    this.state = state;
    this.session = session;
    this.listing = listing;
    this.lookup = lookup;
    this.unknowns = unknowns;
  }

  Experience experience() {
    return experience;
  }

  ScriptState state() {
    return state;
  }

  Session session() {
    return session;
  }

  FileListing listing() {
    return listing;
  }

  Lookup lookup() {
    return lookup;
  }

  Unknowns unknowns() {
    return unknowns;
  }

  Locations locations() {
    return new Locations(configuration);
  }

  FilesInPlace filesInPlace() {
    return new FilesInPlace(listing, session, state.settings().infersPartitionTypes());
  }

  Rows bind(Query query) {
    return bind(query, ScriptEnvironment.of(this));
  }

  Rows bind(Query query, Environment environment) {
    Algebra algebra = new Algebra(session);
    BoundQuery bound = QueryBinder.bind(query, environment, algebra);
    return new Rows(algebra, bound.rel(), bound.fields(), bound.charLengths());
  }

  QueryPlan plan(Rows rows, Sink sink) throws IOException {
    return Planner.plan(rows.algebra(), rows.relation(), sink, resources, experience);
  }

  /** The value of a constant expression, cast to a type. */
  Expr.Literal constant(Expression expression, DataType type) {
    // A bad partition value must not become the NULL partition.
    Session strict = session.withAnsi(true);
    Expr.Literal value = QueryBinder.constant(expression, ScriptEnvironment.of(this));
    return SqlException.at(
        expression.position(), () -> Evaluators.fold(Casts.explicit(value, type, strict), strict));
  }

  /** The columns of a table or of a view of any kind, partition columns last. */
  List<ColumnDefinition> columns(ObjectName name) throws IOException {
    if (state.temporaryView(name.parts()).isPresent()) {
      return bind(Query.of(QueryBody.Select.all(new Relation.Named(name.position(), name.parts()))))
          .fields()
          .stream()
          .map(ColumnDefinition::of)
          .toList();
    }
    Definition definition = lookup.relation(name);
    return definition instanceof TableDefinition table
        ? table.allColumns()
        : ((ViewDefinition) definition).columns();
  }

  /** The format in which a table's files are read and written by this statement. */
  FormatSpec format(TableDefinition table) {
    Map<String, String> options = new TreeMap<>(table.properties());
    options.remove(Definition.COMMENT);
    options = new TreeMap<>(new FormatSpec(table.format().name(), options).options());
    options.putAll(table.format().options());
    return state.settings().appliedTo(new FormatSpec(table.format().name(), options));
  }

  /** Every mention of a table in a statement gives the same snapshot. */
  TableSnapshot snapshot(TableDefinition table) {
    return snapshots.computeIfAbsent(
        table.key(), key -> DirectorySnapshot.of(table, format(table), session, listing));
  }

  /** Files that are queried in place. They must exist. */
  TableSnapshot snapshot(String name, String path, FormatSpec format, List<Field> declared)
      throws IOException {
    FileSource source =
        new FileSource(locations().qualify(path), state.settings().appliedTo(format), declared);
    TableSnapshot snapshot = snapshots.get(source);
    if (snapshot == null) {
      unknowns.requireFiles(source.location());
      if (!listing.listOrMatch(source.location()).exists()) {
        throw new UserException("No file or directory matches " + source.location());
      }
      snapshot = filesInPlace().open(name, source.location(), source.format(), declared);
      snapshots.put(source, snapshot);
    }
    return snapshot;
  }

  /** Refuses a directory whose files a new table would take over. */
  void requireEmpty(String location, Position position) throws IOException {
    if (unknowns.knowsFiles(location) && !listing.filesUnder(location).isEmpty()) {
      throw new SqlException(
          position,
          location
              + " already holds files. Remove them, or read them with CREATE EXTERNAL TABLE ... LOCATION");
    }
  }

  /** Refuses a location that can be read but is no directory. */
  void requireDirectory(String location, Position position) throws IOException {
    Optional<FileStatus> status = listing.status(location);
    if (status.isPresent() ? !status.get().isDirectory() : FileListing.isGlob(location)) {
      throw new SqlException(
          position,
          "Rows cannot be written to "
              + location
              + (status.isPresent()
                  ? ", which is not a directory"
                  : ": with * ? [ or { in it, it is a pattern and not a directory"));
    }
  }
}

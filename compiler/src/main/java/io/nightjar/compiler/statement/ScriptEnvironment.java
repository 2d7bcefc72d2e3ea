package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.ViewDefinition;
import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Layout;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.compiler.bind.Environment;
import io.nightjar.compiler.parse.Bindings;
import io.nightjar.compiler.parse.Limits;
import io.nightjar.compiler.parse.Sql;
import io.nightjar.compiler.parse.StorageFormats;
import io.nightjar.compiler.parse.TemporaryView;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where the names of a statement's query, or of a view's, are looked up. */
final class ScriptEnvironment implements Environment {
  private final StatementContext context;
  private final String currentDatabase;

  /** The temporary views whose names count here; null in a stored view, which sees none. */
  private final @Nullable Bindings<TemporaryView> visible;

  /** The views that are being expanded, outermost first. */
  private final List<String> enclosing;

  private ScriptEnvironment(
      StatementContext context,
      String currentDatabase,
      @Nullable Bindings<TemporaryView> visible,
      List<String> enclosing) {
    this.context = context;
    this.currentDatabase = currentDatabase;
    this.visible = visible;
    this.enclosing = enclosing;
  }

  static ScriptEnvironment of(StatementContext context) {
    return new ScriptEnvironment(
        context, context.state().currentDatabase(), context.state().temporaryViews(), List.of());
  }

  /** For the query of a view that is being defined. */
  static ScriptEnvironment ofView(StatementContext context, String name, boolean temporary) {
    return new ScriptEnvironment(
        context,
        context.state().currentDatabase(),
        temporary ? context.state().temporaryViews() : null,
        List.of(name));
  }

  @Override
  public Session session() {
    return context.session();
  }

  @Override
  public String currentDatabase() {
    return currentDatabase;
  }

  @Override
  public Optional<Expr.Literal> parameter(String name) {
    if (visible == null) {
      throw new UserException("A view that is not temporary cannot use a parameter");
    }
    return Optional.ofNullable(context.state().parameters().get(name)).map(Expr.Literal::ofString);
  }

  @Override
  public Optional<Entry> relation(List<String> name) {
    try {
      Optional<TemporaryView> temporary = context.state().temporaryView(name);
      if (temporary.isPresent()
          && visible != null
          && visible.get(TemporaryView.key(name)).isPresent()) {
        context.unknowns().requireName(name.get(name.size() - 1));
        return Optional.of(temporaryView(name, temporary.get()));
      }
      Optional<Entry> found = stored(name);
      if (found.isEmpty() && temporary.isPresent() && visible == null) {
        throw new UserException(
            "A view that is not temporary cannot read the temporary view `"
                + TemporaryView.key(name)
                + "`");
      }
      return found;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Optional<Entry> stored(List<String> name) throws IOException {
    Optional<CatalogKey> key = Lookup.key(name, currentDatabase);
    Definition definition = key.isPresent() ? context.lookup().find(key.get()).orElse(null) : null;
    if (definition instanceof TableDefinition table) {
      Map<String, Integer> charLengths =
          table.allColumns().stream()
              .filter(ColumnDefinition::padded)
              .collect(Collectors.toMap(ColumnDefinition::name, ColumnDefinition::length));
      return Optional.of(new TableEntry(fullName(table), context.snapshot(table), charLengths));
    } else if (definition instanceof ViewDefinition view) {
      return Optional.of(
          new ViewEntry(
              fullName(view),
              query(view),
              Field.names(ColumnDefinition.fields(view.columns())),
              inner(view.key().toString(), view.currentDatabase(), null)));
    } else if (name.size() == 2 && StorageFormats.isProvider(name.get(0))) {
      return Optional.of(
          new TableEntry(
              name,
              context.snapshot(
                  name.get(1),
                  name.get(1),
                  FormatSpec.of(name.get(0).toLowerCase(Locale.ROOT)),
                  List.of())));
    } else if (key.isPresent()
        && context.lookup().findDatabase(CatalogKey.ofDatabase(key.get().database())).isEmpty()) {
      throw new UserException(context.lookup().unknownDatabase(key.get().database()));
    } else if (name.size() == 2 && name.get(1).contains("/")) {
      throw new UserException(
          "Querying "
              + name.get(0)
              + " files is not supported. The formats are "
              + StorageFormats.providerNames());
    }
    return Optional.empty();
  }

  private static List<String> fullName(Definition definition) {
    return List.of(Environment.CATALOG, definition.key().database(), definition.key().name());
  }

  /** A star gives the columns that it gave when the view was made, whatever was added since. */
  private static Query query(ViewDefinition view) {
    Query query = Sql.query(view.sql());
    if (!view.sql().contains("*") || Columns.repeated(view.queryColumns()).isPresent()) {
      return query;
    }
    Position position = query.position();
    List<QueryBody.SelectItem> items =
        view.queryColumns().stream()
            .map(
                column ->
                    new QueryBody.SelectItem(
                        new Expression.Name(position, List.of(column)), List.of()))
            .toList();
    return Query.of(
        new QueryBody.Select(
            position,
            false,
            items,
            new Relation.Derived(position, query),
            null,
            null,
            null,
            List.of(),
            null,
            Layout.ANY));
  }

  private Entry temporaryView(List<String> name, TemporaryView view) throws IOException {
    if (view.definition() instanceof Statement.CreateView definition) {
      return new ViewEntry(
          name,
          definition.query(),
          definition.clauses().columns().stream().map(TableClauses.DeclaredColumn::name).toList(),
          inner(TemporaryView.key(name), view.currentDatabase(), view.visible()));
    }
    return new TableEntry(
        name, ViewStatements.files(context, (Statement.CreateFileView) view.definition()));
  }

  private ScriptEnvironment inner(
      String view, String database, @Nullable Bindings<TemporaryView> innerVisible) {
    List<String> path = Stream.concat(enclosing.stream(), Stream.of(view)).toList();
    if (enclosing.contains(view)) {
      throw new UserException("The view `" + view + "` reads itself: " + String.join(" -> ", path));
    } else if (path.size() > Limits.VIEW_NESTING) {
      throw new UserException(
          "Views are nested more than "
              + Limits.VIEW_NESTING
              + " deep. Store one of them in a table");
    }
    return new ScriptEnvironment(context, database, innerVisible, path);
  }

  @Override
  public Collection<String> relationNames(List<String> name) {
    try {
      Optional<CatalogKey> key = Lookup.key(name, currentDatabase);
      Set<String> names =
          key.isPresent() ? context.lookup().tables(key.get().database()) : new TreeSet<>();
      if (name.size() == 1 && visible != null) {
        names.addAll(context.state().temporaryViews().toMap().keySet());
      }
      return names;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

package io.nightjar.compiler.statement;

import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.ColumnDefinition;
import io.nightjar.catalog.Definition;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.catalog.TableSnapshot;
import io.nightjar.catalog.ViewDefinition;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.Statement.IfTaken;
import io.nightjar.compiler.ast.Statement.ObjectName;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.compiler.ast.TableClauses.DeclaredColumn;
import io.nightjar.compiler.parse.TemporaryView;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Compiles the statements that define views. Temporary ones are checked here and kept in the
 * script's state.
 */
final class ViewStatements {
  private static final String ADVICE = "Drop it first, or write CREATE OR REPLACE";

  private final StatementContext context;

  ViewStatements(StatementContext context) {
    this.context = context;
  }

  Command create(Statement.CreateView statement) throws IOException {
    ObjectName name = statement.name();
    List<DeclaredColumn> declared = statement.clauses().columns();
    if (statement.temporary()) {
      if (isFree(name, statement.ifTaken())) {
        columns(
            context
                .bind(
                    statement.query(),
                    ScriptEnvironment.ofView(context, TemporaryView.key(name.parts()), true))
                .fields(),
            declared,
            name.position());
      }
      return Command.NOTHING;
    }
    CatalogKey key = context.lookup().key(name);
    context.lookup().database(key.database(), name.position());
    Definition existing = context.lookup().find(key).orElse(null);
    if (existing != null && statement.ifTaken() == IfTaken.SKIP) {
      return Command.NOTHING;
    } else if (existing instanceof TableDefinition) {
      throw Lookup.taken(name, "It is a table");
    } else if (existing != null && statement.ifTaken() == IfTaken.FAIL) {
      throw Lookup.taken(name, ADVICE);
    }
    ViewDefinition view =
        define(key, statement.query(), statement.sql(), declared, statement.clauses().properties());
    return Command.Publish.of(
        existing == null ? new CatalogChange.Create(view) : new CatalogChange.Replace(view));
  }

  ViewDefinition define(
      CatalogKey key,
      Query query,
      String sql,
      List<DeclaredColumn> declared,
      Map<String, String> properties) {
    List<Field> fields =
        context.bind(query, ScriptEnvironment.ofView(context, key.toString(), false)).fields();
    return new ViewDefinition(
        key,
        columns(fields, declared, query.position()),
        sql,
        Field.names(fields),
        context.state().currentDatabase(),
        properties);
  }

  Command create(Statement.CreateFileView statement) throws IOException {
    if (isFree(statement.name(), statement.ifTaken())) {
      TableSnapshot files = files(context, statement);
      Columns.requireDistinct(Field.names(files.storedColumns()), statement.name().position());
      TableCreation.checkFormat(files.format(), files.storedColumns(), statement.name().position());
    }
    return Command.NOTHING;
  }

  static TableSnapshot files(StatementContext context, Statement.CreateFileView view)
      throws IOException {
    TableClauses clauses = view.clauses();
    return context.snapshot(
        view.name().toString(),
        Objects.requireNonNull(clauses.location()),
        new FormatSpec(Objects.requireNonNull(clauses.format()), clauses.options()),
        ColumnDefinition.fields(TableCreation.typed(clauses.columns())));
  }

  private boolean isFree(ObjectName name, IfTaken ifTaken) {
    boolean taken = context.state().temporaryView(name.parts()).isPresent();
    if (taken && ifTaken == IfTaken.FAIL) {
      throw Lookup.taken(name, ADVICE);
    }
    return !taken || ifTaken == IfTaken.REPLACE;
  }

  private static List<ColumnDefinition> columns(
      List<Field> fields, List<DeclaredColumn> declared, Position position) {
    if (!declared.isEmpty() && declared.size() != fields.size()) {
      throw new SqlException(
          declared.get(0).position(),
          "The view names " + declared.size() + " columns, and its query gives " + fields.size());
    }
    List<ColumnDefinition> columns =
        new ArrayList<>(fields.stream().map(ColumnDefinition::of).toList());
    for (int index = 0; index < declared.size(); index++) {
      DeclaredColumn column = declared.get(index);
      if (column.definition() != null) {
        throw new SqlException(
            column.position(), "A view's column takes its type from the query. Write a CAST there");
      }
      columns.set(
          index,
          ColumnDefinition.of(new Field(column.name(), fields.get(index).type()))
              .withComment(column.comment()));
    }
    Columns.requireDistinct(Columns.names(columns), position);
    return columns;
  }
}

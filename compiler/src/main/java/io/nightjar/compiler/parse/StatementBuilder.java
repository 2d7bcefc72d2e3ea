package io.nightjar.compiler.parse;

import static io.nightjar.compiler.parse.TreeReader.map;
import static io.nightjar.compiler.parse.TreeReader.string;
import static io.nightjar.compiler.parse.TreeReader.word;
import static io.nightjar.compiler.parse.TreeReader.words;

import io.nightjar.catalog.Definition;
import io.nightjar.compiler.ast.Alteration;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.Report;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.Statement.IfTaken;
import io.nightjar.compiler.ast.Statement.ObjectName;
import io.nightjar.compiler.ast.Statement.PartitionValue;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.compiler.grammar.SqlParserBaseVisitor;
import io.nightjar.runtime.expr.Forms;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Builds a statement from its parse tree. */
final class StatementBuilder extends SqlParserBaseVisitor<Statement> {
  private final TreeReader reader;
  private final QueryBuilder queries;

  StatementBuilder(TreeReader reader) {
    this.reader = reader;
    this.queries = new QueryBuilder(reader);
  }

  @Override
  public Statement visitDataStatement(SqlParser.DataStatementContext node) {
    List<Query.CommonTable> with = queries.commonTables(node.withClause());
    if (node.orderedQuery() != null) {
      return new Statement.RunQuery(queries.query(with, node.orderedQuery()));
    } else if (node.insertTarget() != null) {
      Query query = queries.query(node.query());
      return new Statement.Insert(
          List.of(
              branch(
                  node.insertTarget(),
                  with.isEmpty()
                      ? query
                      : new Query(
                          query.position(),
                          with,
                          query,
                          List.of(),
                          List.of(),
                          List.of(),
                          null,
                          null))));
    }
    Relation from = queries.relations().from(node.fromClause());
    return new Statement.Insert(
        map(
            node.insertBranch(),
            branch ->
                branch(
                    branch.insertTarget(),
                    queries.ordered(
                        with,
                        queries.select(
                            branch.selectClause(), from, branch.lateralView(), branch.selectTail()),
                        branch.ordering()))));
  }

  private Statement.InsertBranch branch(SqlParser.InsertTargetContext node, Query query) {
    if (node instanceof SqlParser.TableTargetContext table) {
      return new Statement.IntoTable(
          name(table.qualifiedName()),
          table.OVERWRITE() != null,
          partition(table.partitionSpec()),
          table.ifNotExists() != null,
          words(table.identifierList()),
          table.NAME() != null,
          query);
    }
    SqlParser.DirectoryTargetContext directory = (SqlParser.DirectoryTargetContext) node;
    TableClauses clauses = ClauseBuilder.build(reader, null, directory.tableClause());
    if ((directory.string() == null) == (clauses.location() == null)) {
      throw reader.error(node, "Give the directory once: after DIRECTORY, or as the path option");
    }
    String location =
        directory.string() == null
            ? Objects.requireNonNull(clauses.location())
            : string(directory.string());
    return new Statement.IntoDirectory(
        reader.position(node), location, directory.LOCAL() != null, clauses, query);
  }

  @Override
  public Statement visitExplain(SqlParser.ExplainContext node) {
    Statement statement = visit(node.statement());
    if (node.ANALYZE() == null) {
      return new Statement.Explain(statement);
    } else if (statement instanceof Statement.RunQuery run) {
      return new Statement.ExplainAnalyze(run.query());
    }
    throw new SqlException(
        reader.position(node),
        "EXPLAIN ANALYZE runs its statement, so it takes only a query. Give it the SELECT alone, or use EXPLAIN");
  }

  @Override
  public Statement visitCreateDatabase(SqlParser.CreateDatabaseContext node) {
    Map<String, String> properties = new TreeMap<>();
    node.properties().forEach(list -> properties.putAll(ClauseBuilder.properties(list)));
    node.comment().forEach(comment -> properties.put(Definition.COMMENT, string(comment.string())));
    return new Statement.CreateDatabase(
        name(node.qualifiedName()),
        ifTaken(node, false, node.ifNotExists()),
        location(node.location(0)),
        properties);
  }

  @Override
  public Statement visitAlterDatabase(SqlParser.AlterDatabaseContext node) {
    return new Statement.AlterDatabase(
        name(node.qualifiedName()),
        location(node.location()),
        ClauseBuilder.properties(node.properties()));
  }

  @Override
  public Statement visitDropDatabase(SqlParser.DropDatabaseContext node) {
    return new Statement.DropDatabase(
        name(node.qualifiedName()), node.ifExists() != null, node.CASCADE() != null);
  }

  @Override
  public Statement visitUse(SqlParser.UseContext node) {
    return new Statement.Use(name(node.qualifiedName()));
  }

  @Override
  public Statement visitCreateTable(SqlParser.CreateTableContext node) {
    ObjectName name = name(node.qualifiedName(0));
    IfTaken ifTaken = ifTaken(node, node.REPLACE() != null, node.ifNotExists());
    TableClauses clauses = ClauseBuilder.build(reader, node.tableElements(), node.tableClause());
    if (node.TEMPORARY() != null || node.TEMP() != null) {
      if (node.query() != null || clauses.location() == null || clauses.format() == null) {
        throw reader.error(
            node,
            "CREATE TEMPORARY TABLE is not supported. Use CREATE TEMPORARY VIEW, or a table that the script drops");
      }
      return new Statement.CreateFileView(name, ifTaken, clauses);
    } else if (node.source != null && node.query() != null) {
      throw reader.error(node.query(), "Give LIKE or a query, not both");
    }
    return new Statement.CreateTable(
        name,
        ifTaken,
        node.EXTERNAL() != null,
        clauses,
        node.source == null ? null : name(node.source),
        node.query() == null ? null : queries.query(node.query()));
  }

  @Override
  public Statement visitCreateView(SqlParser.CreateViewContext node) {
    ObjectName name = name(node.qualifiedName());
    boolean temporary = node.TEMPORARY() != null || node.TEMP() != null;
    if (temporary) {
      name = temporaryName(node.qualifiedName(), node.GLOBAL() != null);
    }
    IfTaken ifTaken = ifTaken(node, node.REPLACE() != null, node.ifNotExists());
    TableClauses clauses = ClauseBuilder.build(reader, node.tableElements(), node.tableClause());
    if (node.query() != null
        && clauses.format() == null
        && clauses.location() == null
        && clauses.partitionColumns().isEmpty()) {
      return new Statement.CreateView(
          name, ifTaken, temporary, clauses, queries.query(node.query()), reader.sql(node.query()));
    } else if (node.query() == null
        && temporary
        && clauses.format() != null
        && clauses.location() != null) {
      return new Statement.CreateFileView(name, ifTaken, clauses);
    }
    throw reader.error(
        node,
        "A view needs AS and a query or, if it is temporary, USING format OPTIONS (path '...')");
  }

  private ObjectName temporaryName(SqlParser.QualifiedNameContext node, boolean global) {
    if (node.identifier().size() > 1) {
      throw reader.error(node, "A temporary view belongs to no database, so its name has one part");
    }
    return global
        ? new ObjectName(reader.position(node), List.of("global_temp", word(node)))
        : name(node);
  }

  @Override
  public Statement visitDrop(SqlParser.DropContext node) {
    return new Statement.Drop(
        name(node.qualifiedName()), node.VIEW() != null, node.ifExists() != null);
  }

  @Override
  public Statement visitAlter(SqlParser.AlterContext node) {
    return new Statement.Alter(
        name(node.qualifiedName()),
        new AlterationBuilder(reader, this, queries).visit(node.alteration()));
  }

  @Override
  public Statement visitRepair(SqlParser.RepairContext node) {
    return new Statement.Alter(
        name(node.qualifiedName()),
        new Alteration.Repair(node.DROP() == null, node.DROP() != null || node.SYNC() != null));
  }

  @Override
  public Statement visitTruncate(SqlParser.TruncateContext node) {
    return new Statement.Truncate(name(node.qualifiedName()), partition(node.partitionSpec()));
  }

  @Override
  public Statement visitLoad(SqlParser.LoadContext node) {
    return new Statement.LoadData(
        string(node.string()),
        node.LOCAL() != null,
        node.OVERWRITE() != null,
        name(node.qualifiedName()),
        partition(node.partitionSpec()));
  }

  @Override
  public Statement visitShowDatabases(SqlParser.ShowDatabasesContext node) {
    return new Statement.Show(new Report.Databases(pattern(node.showPattern())));
  }

  @Override
  public Statement visitShowTables(SqlParser.ShowTablesContext node) {
    return new Statement.Show(
        new Report.Tables(
            node.qualifiedName() == null ? null : name(node.qualifiedName()),
            node.VIEWS() != null,
            pattern(node.showPattern())));
  }

  @Override
  public Statement visitShowFunctions(SqlParser.ShowFunctionsContext node) {
    return new Statement.Show(new Report.FunctionNames(pattern(node.showPattern())));
  }

  @Override
  public Statement visitShowColumns(SqlParser.ShowColumnsContext node) {
    ObjectName table = name(node.qualifiedName());
    return new Statement.Show(
        new Report.ColumnNames(
            node.identifier() == null
                ? table
                : new ObjectName(
                    table.position(), List.of(word(node.identifier()), table.last()))));
  }

  @Override
  public Statement visitShowPartitions(SqlParser.ShowPartitionsContext node) {
    return new Statement.Show(
        new Report.PartitionNames(name(node.qualifiedName()), partition(node.partitionSpec())));
  }

  @Override
  public Statement visitShowProperties(SqlParser.ShowPropertiesContext node) {
    return new Statement.Show(
        new Report.TableProperties(
            name(node.qualifiedName()),
            node.propertyKey() == null ? null : ClauseBuilder.key(node.propertyKey())));
  }

  @Override
  public Statement visitShowCreate(SqlParser.ShowCreateContext node) {
    return new Statement.Show(new Report.CreateStatement(name(node.qualifiedName())));
  }

  @Override
  public Statement visitDescribeDatabase(SqlParser.DescribeDatabaseContext node) {
    return new Statement.Show(new Report.DatabaseDetails(name(node.qualifiedName())));
  }

  @Override
  public Statement visitDescribeTable(SqlParser.DescribeTableContext node) {
    if (node.identifier() != null && node.tableName().getText().equalsIgnoreCase("function")) {
      throw reader.unsupported(node, "DESCRIBE FUNCTION");
    }
    return new Statement.Show(
        new Report.TableDetails(
            name(node.tableName()),
            node.EXTENDED() != null || node.FORMATTED() != null,
            partition(node.partitionSpec()),
            node.identifier() == null ? null : word(node.identifier())));
  }

  @Override
  public Statement visitDescribeQuery(SqlParser.DescribeQueryContext node) {
    return new Statement.Show(new Report.QueryColumns(queries.query(node.query())));
  }

  @Override
  public Statement visitCache(SqlParser.CacheContext node) {
    if (node.query() == null) {
      return new Statement.Mention(name(node.qualifiedName()));
    }
    return new Statement.CreateView(
        temporaryName(node.qualifiedName(), false),
        IfTaken.FAIL,
        true,
        ClauseBuilder.build(reader, null, List.of()),
        queries.query(node.query()),
        reader.sql(node.query()));
  }

  @Override
  public Statement visitRefresh(SqlParser.RefreshContext node) {
    return node.ifExists() != null
        ? new Statement.Skip()
        : new Statement.Mention(name(node.qualifiedName()));
  }

  @Override
  public Statement visitAnalyze(SqlParser.AnalyzeContext node) {
    return new Statement.AnalyzeTable(
        name(node.qualifiedName()),
        partition(node.partitionSpec()),
        TreeReader.map(node.identifier(), TreeReader::word),
        node.NOSCAN() == null);
  }

  @Override
  public Statement visitAnalyzeDatabase(SqlParser.AnalyzeDatabaseContext node) {
    return new Statement.AnalyzeDatabase(
        node.qualifiedName() == null ? null : name(node.qualifiedName()), node.NOSCAN() == null);
  }

  @Override
  public Statement visitClearCache(SqlParser.ClearCacheContext node) {
    return new Statement.Skip();
  }

  @Override
  public Statement visitSetTimeZone(SqlParser.SetTimeZoneContext node) {
    return new Statement.SetValue(
        Settings.TIME_ZONE,
        node.LOCAL() != null ? ZoneId.systemDefault().getId() : string(node.string()));
  }

  ObjectName name(ParserRuleContext node) {
    return new ObjectName(reader.position(node), words(node));
  }

  List<PartitionValue> partition(SqlParser.@Nullable PartitionSpecContext node) {
    if (node == null) {
      return List.of();
    }
    return map(
        node.partitionValue(),
        value ->
            value.operand() == null
                ? new PartitionValue(
                    reader.position(value), word(value.identifier()), Forms.EQUAL, null)
                : new PartitionValue(
                    reader.position(value),
                    word(value.identifier()),
                    ExpressionBuilder.symbol(value.operator()),
                    queries.expressions().operand(value.operand())));
  }

  static @Nullable String location(SqlParser.@Nullable LocationContext node) {
    return node == null ? null : string(node.string());
  }

  private IfTaken ifTaken(
      ParserRuleContext node, boolean replace, SqlParser.@Nullable IfNotExistsContext ifNotExists) {
    if (replace && ifNotExists != null) {
      throw reader.error(node, "Give OR REPLACE or IF NOT EXISTS, not both");
    }
    return replace ? IfTaken.REPLACE : ifNotExists != null ? IfTaken.SKIP : IfTaken.FAIL;
  }

  private static String pattern(SqlParser.@Nullable ShowPatternContext node) {
    return node == null ? "*" : string(node.string());
  }
}

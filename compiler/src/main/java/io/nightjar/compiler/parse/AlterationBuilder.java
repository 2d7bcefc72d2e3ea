package io.nightjar.compiler.parse;

import static io.nightjar.compiler.parse.TreeReader.map;
import static io.nightjar.compiler.parse.TreeReader.string;
import static io.nightjar.compiler.parse.TreeReader.word;

import io.nightjar.compiler.ast.Alteration;
import io.nightjar.compiler.ast.TableClauses;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.compiler.grammar.SqlParserBaseVisitor;
import java.util.List;
import java.util.Map;

/** Builds what follows ALTER TABLE and a name. */
final class AlterationBuilder extends SqlParserBaseVisitor<Alteration> {
  private final TreeReader reader;
  private final StatementBuilder statements;
  private final QueryBuilder queries;

  AlterationBuilder(TreeReader reader, StatementBuilder statements, QueryBuilder queries) {
    this.reader = reader;
    this.statements = statements;
    this.queries = queries;
  }

  @Override
  public Alteration visitRenameTable(SqlParser.RenameTableContext node) {
    return new Alteration.Rename(statements.name(node.qualifiedName()));
  }

  @Override
  public Alteration visitAddPartitions(SqlParser.AddPartitionsContext node) {
    return new Alteration.AddPartitions(
        node.ifNotExists() != null,
        map(
            node.newPartition(),
            partition ->
                new Alteration.NewPartition(
                    statements.partition(partition.partitionSpec()),
                    StatementBuilder.location(partition.location()))));
  }

  @Override
  public Alteration visitDropPartitions(SqlParser.DropPartitionsContext node) {
    return new Alteration.DropPartitions(
        node.ifExists() != null, map(node.partitionSpec(), statements::partition));
  }

  @Override
  public Alteration visitRecoverPartitions(SqlParser.RecoverPartitionsContext node) {
    return new Alteration.Repair(true, false);
  }

  @Override
  public Alteration visitRenamePartition(SqlParser.RenamePartitionContext node) {
    return new Alteration.RenamePartition(
        statements.partition(node.partitionSpec(0)), statements.partition(node.partitionSpec(1)));
  }

  @Override
  public Alteration visitSetLocation(SqlParser.SetLocationContext node) {
    return new Alteration.SetLocation(
        statements.partition(node.partitionSpec()), string(node.location().string()));
  }

  @Override
  public Alteration visitAddColumns(SqlParser.AddColumnsContext node) {
    return new Alteration.AddColumns(
        node.tableElements() != null
            ? ClauseBuilder.columns(reader, node.tableElements())
            : map(node.columnDefinition(), column -> ClauseBuilder.column(reader, column)));
  }

  @Override
  public Alteration visitChangeColumn(SqlParser.ChangeColumnContext node) {
    String name = word(node.identifier());
    return new Alteration.ChangeColumn(
        name,
        node.comment() == null
            ? ClauseBuilder.column(reader, node.columnDefinition())
            : new TableClauses.DeclaredColumn(
                reader.position(node.identifier()), name, string(node.comment().string()), null));
  }

  @Override
  public Alteration visitSetProperties(SqlParser.SetPropertiesContext node) {
    return new Alteration.ChangeProperties(ClauseBuilder.properties(node.properties()), List.of());
  }

  @Override
  public Alteration visitUnsetProperties(SqlParser.UnsetPropertiesContext node) {
    return new Alteration.ChangeProperties(Map.of(), map(node.propertyKey(), ClauseBuilder::key));
  }

  @Override
  public Alteration visitSetSerdeProperties(SqlParser.SetSerdePropertiesContext node) {
    return new Alteration.SetOptions(ClauseBuilder.properties(node.properties()));
  }

  @Override
  public Alteration visitRedefineView(SqlParser.RedefineViewContext node) {
    return new Alteration.Redefine(queries.query(node.query()), reader.sql(node.query()));
  }
}

package io.nightjar.compiler.parse;

import static io.nightjar.compiler.parse.TreeReader.map;
import static io.nightjar.compiler.parse.TreeReader.word;
import static io.nightjar.compiler.parse.TreeReader.words;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.grammar.SqlParser;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds what stands in a FROM clause. */
final class RelationBuilder {
  private final TreeReader reader;
  private final ExpressionBuilder expressions;
  private final QueryBuilder queries;

  RelationBuilder(TreeReader reader, ExpressionBuilder expressions, QueryBuilder queries) {
    this.reader = reader;
    this.expressions = expressions;
    this.queries = queries;
  }

  Relation from(SqlParser.FromClauseContext node) {
    return relations(node.relation());
  }

  /** As in Spark, a comma binds like a join, so a later ON sees every table before it. */
  private Relation relations(List<SqlParser.RelationContext> nodes) {
    int links = nodes.size() - 1;
    for (SqlParser.RelationContext node : nodes) {
      links += node.relationStep().size();
    }
    return reader.chain(
        nodes.get(0),
        links,
        () -> {
          Relation result = withSteps(term(nodes.get(0).relationTerm()), nodes.get(0));
          for (SqlParser.RelationContext node : nodes.subList(1, nodes.size())) {
            result =
                withSteps(
                    new Relation.Joined(
                        reader.position(node),
                        Relation.JoinKind.CROSS,
                        result,
                        term(node.relationTerm()),
                        node.LATERAL() != null,
                        false,
                        List.of(),
                        null),
                    node);
          }
          return result;
        });
  }

  private Relation withSteps(Relation input, SqlParser.RelationContext node) {
    Relation result = input;
    for (SqlParser.RelationStepContext step : node.relationStep()) {
      if (step.join() != null) {
        result = join(result, step.join());
      } else if (step.lateralView() != null) {
        result = lateralView(result, step.lateralView());
      } else {
        result =
            step.pivot() != null ? pivot(result, step.pivot()) : unpivot(result, step.unpivot());
      }
    }
    return result;
  }

  private Relation join(Relation left, SqlParser.JoinContext node) {
    if (node.NATURAL() != null
        && (node.ON() != null || node.USING() != null || node.CROSS() != null)) {
      throw reader.error(node, "A NATURAL join takes no ON, USING or CROSS");
    }
    return new Relation.Joined(
        reader.position(node),
        joinKind(node),
        left,
        term(node.relationTerm()),
        node.LATERAL() != null,
        node.NATURAL() != null,
        words(node.identifierList()),
        expressions.optional(node.expression()));
  }

  private static Relation.JoinKind joinKind(SqlParser.JoinContext node) {
    if (node.SEMI() != null || node.ANTI() != null) {
      return node.SEMI() != null ? Relation.JoinKind.SEMI : Relation.JoinKind.ANTI;
    } else if (node.LEFT() != null || node.RIGHT() != null) {
      return node.LEFT() != null ? Relation.JoinKind.LEFT : Relation.JoinKind.RIGHT;
    } else if (node.FULL() != null) {
      return Relation.JoinKind.FULL;
    }
    return node.CROSS() != null ? Relation.JoinKind.CROSS : Relation.JoinKind.INNER;
  }

  Relation withLateralViews(Relation input, List<SqlParser.LateralViewContext> nodes) {
    return reader.chain(
        nodes.get(0),
        nodes.size(),
        () -> {
          Relation result = input;
          for (SqlParser.LateralViewContext node : nodes) {
            result = lateralView(result, node);
          }
          return result;
        });
  }

  private Relation lateralView(Relation input, SqlParser.LateralViewContext node) {
    List<String> columns =
        node.identifierList() != null
            ? words(node.identifierList())
            : map(node.AS() != null ? node.columns : node.bareColumns, TreeReader::word);
    return new Relation.LateralView(
        reader.position(node),
        input,
        node.OUTER() != null,
        expressions.primaries().call(node.generator, node.call()),
        node.alias == null ? null : word(node.alias),
        columns);
  }

  private Relation pivot(Relation input, SqlParser.PivotContext node) {
    return aliased(
        new Relation.Pivot(
            reader.position(node),
            input,
            map(node.aggregates, queries::selectItem),
            columns(node.columnGroup()),
            map(node.values, queries::selectItem)),
        node.tableAlias());
  }

  private Relation unpivot(Relation input, SqlParser.UnpivotContext node) {
    List<Relation.UnpivotGroup> groups =
        map(
            node.unpivotGroup(),
            group ->
                new Relation.UnpivotGroup(
                    columns(group.columnGroup()),
                    group.identifier() != null
                        ? word(group.identifier())
                        : group.string() != null ? TreeReader.string(group.string()) : null));
    List<String> valueColumns =
        map(columns(node.columnGroup()), column -> String.join(".", column.parts()));
    return aliased(
        new Relation.Unpivot(
            reader.position(node),
            input,
            node.INCLUDE() != null,
            valueColumns,
            word(node.identifier()),
            groups),
        node.tableAlias());
  }

  private List<Expression.Name> columns(SqlParser.ColumnGroupContext node) {
    return map(node.qualifiedName(), expressions.primaries()::name);
  }

  private Relation term(SqlParser.RelationTermContext node) {
    Position position = reader.position(node);
    Relation result;
    if (node.VALUES() != null) {
      result = new Relation.InlineTable(position, expressions.list(node.expressions()));
    } else if (node.query() != null) {
      result = new Relation.Derived(position, queries.query(node.query()));
    } else if (node.relation() != null) {
      result = relations(List.of(node.relation()));
    } else if (node.call() == null) {
      result = new Relation.Named(position, words(node.tableName()));
    } else if (node.tableName().identifier().isEmpty()) {
      Expression.FunctionCall call = expressions.primaries().call(node.tableName(), node.call());
      result = new Relation.TableFunction(position, call.name(), call.arguments());
    } else {
      throw reader.unsupported(node, "A function of a database");
    }
    result = aliased(result, node.tableAlias());
    return node.sample() == null ? result : sample(result, node.sample());
  }

  Relation aliased(Relation input, SqlParser.@Nullable TableAliasContext node) {
    if (node == null) {
      return input;
    }
    return new Relation.Alias(
        reader.position(node),
        input,
        word(node.identifier() != null ? node.identifier() : node.bareAlias()),
        words(node.identifierList()));
  }

  private Relation sample(Relation input, SqlParser.SampleContext node) {
    Position position = reader.position(node);
    if (node.ROWS() != null) {
      return new Relation.SampleRows(position, input, expressions.arithmetic(node.arithmetic()));
    }
    double fraction;
    if (node.BUCKET() != null) {
      fraction =
          (double) reader.integer(node.NUMBER(0).getSymbol())
              / reader.integer(node.NUMBER(1).getSymbol());
    } else {
      fraction = Double.parseDouble(node.NUMBER(0).getText().replaceFirst("[a-zA-Z]+$", "")) / 100;
    }
    if (!(fraction <= 1)) {
      throw reader.error(node, "A sample cannot be larger than the whole");
    }
    return new Relation.SampleFraction(
        position, input, fraction, node.seed == null ? null : (long) reader.integer(node.seed));
  }
}

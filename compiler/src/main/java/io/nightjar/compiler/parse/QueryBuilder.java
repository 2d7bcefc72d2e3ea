package io.nightjar.compiler.parse;

import static io.nightjar.compiler.parse.TreeReader.map;
import static io.nightjar.compiler.parse.TreeReader.word;
import static io.nightjar.compiler.parse.TreeReader.words;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.GroupBy;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SortItem;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.runtime.expr.Expr;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds queries from their parse trees. */
final class QueryBuilder {
  private final TreeReader reader;
  private final ExpressionBuilder expressions;
  private final RelationBuilder relations;

  QueryBuilder(TreeReader reader) {
    this.reader = reader;
    this.expressions = new ExpressionBuilder(reader, this);
    this.relations = new RelationBuilder(reader, expressions, this);
  }

  ExpressionBuilder expressions() {
    return expressions;
  }

  RelationBuilder relations() {
    return relations;
  }

  Query query(SqlParser.QueryContext node) {
    return query(commonTables(node.withClause()), node.orderedQuery());
  }

  List<Query.CommonTable> commonTables(SqlParser.@Nullable WithClauseContext node) {
    if (node == null) {
      return List.of();
    }
    return map(
        node.commonTable(),
        table ->
            new Query.CommonTable(
                reader.position(table),
                word(table.identifier()),
                words(table.identifierList()),
                query(table.query()),
                node.RECURSIVE() != null));
  }

  Query query(List<Query.CommonTable> with, SqlParser.OrderedQueryContext node) {
    return ordered(with, setOperations(node), node.ordering());
  }

  Query ordered(List<Query.CommonTable> with, QueryBody body, SqlParser.OrderingContext node) {
    List<Expression> cluster = expressions.list(node.cluster);
    if ((!node.order.isEmpty() && !node.sort.isEmpty())
        || (node.cluster != null
            && (node.distribute != null || !node.order.isEmpty() || !node.sort.isEmpty()))) {
      throw reader.error(node, "Use one of ORDER BY, CLUSTER BY, or DISTRIBUTE BY with SORT BY");
    }
    // Hive writes LIMIT offset, count.
    SqlParser.ArithmeticContext limit = node.count == null ? node.limit : node.count;
    SqlParser.ArithmeticContext offset = node.count == null ? node.offset : node.limit;
    if (node.count != null && node.offset != null) {
      throw reader.error(node.offset, "LIMIT has already given an offset");
    }
    return new Query(
        body.position(),
        with,
        withWindows(body, node.windowClause()),
        expressions.sortItems(node.order),
        cluster.isEmpty() ? expressions.list(node.distribute) : cluster,
        cluster.isEmpty()
            ? expressions.sortItems(node.sort)
            : map(cluster, key -> new SortItem(key, false, true)),
        limit == null ? null : expressions.arithmetic(limit),
        offset == null ? null : expressions.arithmetic(offset));
  }

  private QueryBody withWindows(QueryBody body, SqlParser.@Nullable WindowClauseContext node) {
    if (node == null) {
      return body;
    }
    if (!(body instanceof QueryBody.Select select) || !select.windows().isEmpty()) {
      throw reader.error(node, "Put this WINDOW clause in the SELECT that uses it");
    }
    return new QueryBody.Select(
        select.position(),
        select.distinct(),
        select.items(),
        select.from(),
        select.where(),
        select.groupBy(),
        select.having(),
        windows(node),
        select.qualify(),
        select.layout());
  }

  /** INTERSECT binds more tightly than UNION and EXCEPT. */
  private QueryBody setOperations(SqlParser.OrderedQueryContext node) {
    List<SqlParser.SetStepContext> steps = node.setStep();
    List<QueryBody.SetStep> outer = new ArrayList<>();
    int next = intersectionEnd(steps, 0);
    QueryBody first = intersection(node.queryTerm(), steps.subList(0, next));
    while (next < steps.size()) {
      int end = intersectionEnd(steps, next + 1);
      outer.add(
          step(
              steps.get(next),
              intersection(steps.get(next).queryTerm(), steps.subList(next + 1, end))));
      next = end;
    }
    return chain(first, outer);
  }

  private static int intersectionEnd(List<SqlParser.SetStepContext> steps, int start) {
    int end = start;
    while (end < steps.size() && steps.get(end).INTERSECT() != null) {
      end++;
    }
    return end;
  }

  private QueryBody intersection(
      SqlParser.QueryTermContext first, List<SqlParser.SetStepContext> steps) {
    return chain(term(first), map(steps, step -> step(step, term(step.queryTerm()))));
  }

  private static QueryBody chain(QueryBody first, List<QueryBody.SetStep> steps) {
    return steps.isEmpty()
        ? first
        : new QueryBody.SetOperation(first.position(), first, List.copyOf(steps));
  }

  private QueryBody.SetStep step(SqlParser.SetStepContext node, QueryBody operand) {
    QueryBody.SetOperator operator =
        node.UNION() != null
            ? QueryBody.SetOperator.UNION
            : node.INTERSECT() != null
                ? QueryBody.SetOperator.INTERSECT
                : QueryBody.SetOperator.EXCEPT;
    return new QueryBody.SetStep(reader.position(node), operator, node.ALL() != null, operand);
  }

  private QueryBody term(SqlParser.QueryTermContext node) {
    if (node instanceof SqlParser.SelectContext select) {
      return select(
          select.selectClause(),
          select.fromClause() == null ? null : relations.from(select.fromClause()),
          select.lateralView(),
          select.selectTail());
    } else if (node instanceof SqlParser.FromFirstContext select) {
      Relation from = relations.from(select.fromClause());
      return select.selectClause() == null
          ? QueryBody.Select.all(from)
          : select(select.selectClause(), from, select.lateralView(), select.selectTail());
    } else if (node instanceof SqlParser.WholeTableContext table) {
      return QueryBody.Select.all(
          new Relation.Named(reader.position(table.qualifiedName()), words(table.qualifiedName())));
    } else if (node instanceof SqlParser.ValuesQueryContext values) {
      return QueryBody.Select.all(
          relations.aliased(
              new Relation.InlineTable(
                  reader.position(node), expressions.list(values.expressions())),
              values.tableAlias()));
    }
    return query(((SqlParser.NestedQueryContext) node).query());
  }

  QueryBody select(
      SqlParser.SelectClauseContext node,
      @Nullable Relation from,
      List<SqlParser.LateralViewContext> lateralViews,
      SqlParser.SelectTailContext tail) {
    Position position = reader.position(node);
    Hints hints = reader.hints(node);
    int earlierFileNameCalls = reader.fileNameCalls();
    Relation input = from == null ? null : hints.mark(from);
    if (!lateralViews.isEmpty()) {
      Expression one = new Expression.Constant(position, Expr.Literal.ofInt(1));
      input =
          relations.withLateralViews(
              input != null ? input : new Relation.InlineTable(position, List.of(one)),
              lateralViews);
    }
    List<QueryBody.SelectItem> items = map(node.selectItem(), this::selectItem);
    Expression where = expressions.optional(tail.where);
    GroupBy groupBy = tail.groupBy() == null ? null : groupBy(tail.groupBy());
    if (input != null && reader.fileNameCalls() > earlierFileNameCalls) {
      input = new Relation.WithFileNames(input.position(), input);
    }
    return new QueryBody.Select(
        position,
        node.DISTINCT() != null,
        items,
        input,
        where,
        groupBy,
        expressions.optional(tail.having),
        windows(tail.windowClause()),
        expressions.optional(tail.qualify),
        hints.layout());
  }

  QueryBody.SelectItem selectItem(SqlParser.SelectItemContext node) {
    List<String> aliases =
        node.identifier() != null
            ? List.of(word(node.identifier()))
            : node.bareAlias() != null
                ? List.of(word(node.bareAlias()))
                : words(node.identifierList());
    return new QueryBody.SelectItem(expressions.expression(node.expression()), aliases);
  }

  private List<QueryBody.NamedWindow> windows(SqlParser.@Nullable WindowClauseContext node) {
    return node == null
        ? List.of()
        : map(
            node.namedWindow(),
            window ->
                new QueryBody.NamedWindow(
                    word(window.identifier()), expressions.window(window.window())));
  }

  private GroupBy groupBy(SqlParser.GroupByContext node) {
    Position position = reader.position(node);
    if (node.WITH() == null && node.groupingSets() == null) {
      return new GroupBy(
          position,
          List.of(),
          map(node.groupingElement(), element -> groupingElement(element, false)));
    }
    List<Expression> keys =
        map(
            node.groupingElement(),
            element -> {
              if (element.expression() == null) {
                throw reader.error(
                    element, "GROUPING SETS cannot be combined with what follows the keys");
              }
              return expressions.expression(element.expression());
            });
    if (node.groupingSets() != null) {
      return new GroupBy(position, keys, List.of(groupingSets(node.groupingSets())));
    }
    List<GroupBy.Keys> groups = map(keys, key -> new GroupBy.Keys(List.of(key)));
    return new GroupBy(
        position,
        List.of(),
        List.of(node.ROLLUP() != null ? new GroupBy.Rollup(groups) : new GroupBy.Cube(groups)));
  }

  private GroupBy.Element groupingSets(SqlParser.GroupingSetsContext node) {
    return new GroupBy.GroupingSets(
        map(node.groupingElement(), element -> groupingElement(element, true)));
  }

  private GroupBy.Element groupingElement(SqlParser.GroupingElementContext node, boolean inSets) {
    if (node.groupingSets() != null) {
      return groupingSets(node.groupingSets());
    }
    Expression key = expressions.expression(node.expression());
    int first = node.getStart().getType();
    if (key instanceof Expression.FunctionCall call
        && (first == SqlParser.ROLLUP || first == SqlParser.CUBE)) {
      List<GroupBy.Keys> groups = map(call.arguments(), QueryBuilder::keys);
      return first == SqlParser.ROLLUP ? new GroupBy.Rollup(groups) : new GroupBy.Cube(groups);
    }
    boolean empty = key instanceof Expression.Row row && row.members().isEmpty();
    return inSets || empty ? keys(key) : new GroupBy.Keys(List.of(key));
  }

  private static GroupBy.Keys keys(Expression group) {
    return new GroupBy.Keys(group instanceof Expression.Row row ? row.members() : List.of(group));
  }
}

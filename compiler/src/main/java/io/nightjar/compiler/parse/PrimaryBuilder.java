package io.nightjar.compiler.parse;

import static io.nightjar.compiler.parse.TreeReader.map;
import static io.nightjar.compiler.parse.TreeReader.word;
import static io.nightjar.compiler.parse.TreeReader.words;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.compiler.grammar.SqlParserBaseVisitor;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds the expressions that operators work on: constants, names, calls and the like. */
final class PrimaryBuilder extends SqlParserBaseVisitor<Expression> {
  private final TreeReader reader;
  private final ExpressionBuilder expressions;
  private final QueryBuilder queries;

  PrimaryBuilder(TreeReader reader, ExpressionBuilder expressions, QueryBuilder queries) {
    this.reader = reader;
    this.expressions = expressions;
    this.queries = queries;
  }

  @Override
  public Expression visitConstant(SqlParser.ConstantContext node) {
    Position position = reader.position(node);
    Token token = node.getStart();
    return new Expression.Constant(
        position,
        SqlException.at(
            position,
            () ->
                switch (token.getType()) {
                  case SqlParser.NUMBER -> Literals.number(token.getText());
                  case SqlParser.BYTES -> Literals.bytes(token.getText());
                  case SqlParser.TRUE -> Expr.Literal.TRUE;
                  case SqlParser.FALSE -> Expr.Literal.FALSE;
                  default -> new Expr.Literal(null, DataType.NULL);
                }));
  }

  @Override
  public Expression visitStringConstant(SqlParser.StringConstantContext node) {
    return stringConstant(node.string());
  }

  Expression stringConstant(SqlParser.StringContext node) {
    return new Expression.Constant(
        reader.position(node), Expr.Literal.ofString(TreeReader.string(node)));
  }

  @Override
  public Expression visitTypedConstant(SqlParser.TypedConstantContext node) {
    DataType type =
        node.DATE() != null
            ? DataType.DATE
            : node.TIMESTAMP_NTZ() != null ? DataType.TIMESTAMP_NTZ : DataType.TIMESTAMP;
    return new Expression.TypedConstant(
        reader.position(node), type, Literals.string(node.STRING().getText()));
  }

  @Override
  public Expression visitInterval(SqlParser.IntervalContext node) {
    if (node.STRING() != null) {
      Expression interval =
          new Expression.Interval(
              reader.position(node),
              List.of(
                  new Expression.IntervalPart(
                      Literals.string(node.STRING().getText()), null, null)));
      return node.MINUS_SIGN() == null
          ? interval
          : new Expression.Unary(interval.position(), "-", interval);
    }
    return new Expression.Interval(
        reader.position(node), map(node.intervalPart(), PrimaryBuilder::intervalPart));
  }

  private static Expression.IntervalPart intervalPart(SqlParser.IntervalPartContext node) {
    String amount =
        node.NUMBER() != null ? node.NUMBER().getText() : Literals.string(node.STRING().getText());
    return new Expression.IntervalPart(
        node.MINUS_SIGN() == null ? amount : "-" + amount,
        node.TIME_UNIT(0).getText(),
        node.TO() == null ? null : node.TIME_UNIT(1).getText());
  }

  @Override
  public Expression visitParameter(SqlParser.ParameterContext node) {
    return new Expression.NamedParameter(reader.position(node), word(node.identifier()));
  }

  @Override
  public Expression visitAllColumns(SqlParser.AllColumnsContext node) {
    return star(reader.position(node), List.of(), node.star());
  }

  Expression star(Position position, List<String> qualifier, SqlParser.StarContext node) {
    return new Expression.Star(position, qualifier, map(node.qualifiedName(), this::name));
  }

  Expression.Name name(SqlParser.QualifiedNameContext node) {
    return new Expression.Name(reader.position(node), words(node));
  }

  @Override
  public Expression visitCaseExpression(SqlParser.CaseExpressionContext node) {
    return new Expression.Case(
        reader.position(node),
        expressions.optional(node.subject),
        map(
            node.whenClause(),
            when ->
                new Expression.When(
                    expressions.expression(when.expression(0)),
                    expressions.expression(when.expression(1)))),
        expressions.optional(node.otherwise));
  }

  @Override
  public Expression visitCast(SqlParser.CastContext node) {
    return new Expression.Cast(
        reader.position(node),
        expressions.expression(node.expression()),
        new TypeBuilder(reader).type(node.dataType()),
        node.TRY_CAST() != null);
  }

  @Override
  public Expression visitExists(SqlParser.ExistsContext node) {
    return new Expression.Exists(reader.position(node), queries.query(node.query()));
  }

  @Override
  public Expression visitPositionIn(SqlParser.PositionInContext node) {
    return Expression.FunctionCall.of(
        reader.position(node), "position", map(node.arithmetic(), expressions::arithmetic));
  }

  @Override
  public Expression visitTrimSide(SqlParser.TrimSideContext node) {
    String function = node.LEADING() != null ? "ltrim" : node.TRAILING() != null ? "rtrim" : "trim";
    return Expression.FunctionCall.of(
        reader.position(node), function, map(node.expression(), expressions::expression));
  }

  @Override
  public Expression visitScalarQuery(SqlParser.ScalarQueryContext node) {
    return new Expression.ScalarQuery(reader.position(node), queries.query(node.query()));
  }

  @Override
  public Expression visitParenthesized(SqlParser.ParenthesizedContext node) {
    List<Expression> members = map(node.argument(), this::argument);
    return members.size() == 1
        ? members.get(0)
        : new Expression.Row(reader.position(node), members);
  }

  @Override
  public Expression visitNameOrCall(SqlParser.NameOrCallContext node) {
    if (node.call() == null) {
      return new Expression.Name(reader.position(node), List.of(word(node.name())));
    }
    Expression.FunctionCall plain = call(node.name(), node.call());
    reader.noteCall(plain.name());
    SqlParser.CallOptionsContext options = node.callOptions();
    boolean ignoreNulls =
        ignoresNulls(node.call().nullTreatment()) || ignoresNulls(options.nullTreatment());
    return new Expression.FunctionCall(
        plain.position(),
        plain.name(),
        plain.arguments(),
        node.call().DISTINCT() != null,
        expressions.sortItems(options.sortItem()),
        expressions.optional(options.expression()),
        ignoreNulls,
        options.window() == null ? null : expressions.window(options.window()));
  }

  private static boolean ignoresNulls(SqlParser.@Nullable NullTreatmentContext node) {
    return node != null && node.IGNORE() != null;
  }

  /** A function's name and arguments. */
  Expression.FunctionCall call(ParserRuleContext nameNode, SqlParser.CallContext node) {
    String name = word(nameNode).toLowerCase(Locale.ROOT);
    List<Expression> arguments = new ArrayList<>(map(node.argument(), this::argument));
    if (name.equals("identifier")) {
      throw reader.unsupported(nameNode, "IDENTIFIER(...)");
    } else if (name.equals("cast") || name.equals("try_cast")) {
      throw reader.error(nameNode, "Write " + name.toUpperCase(Locale.ROOT) + "(value AS type)");
    }
    if (node.separators.size() > node.COMMA().size()) {
      String form =
          name
              + node.separators.stream()
                  .map(separator -> " " + separator.getText().toUpperCase(Locale.ROOT))
                  .collect(Collectors.joining());
      switch (form) {
        case "extract FROM" -> arguments.set(0, fieldName(arguments.get(0)));
        case "trim FROM",
            "substring FROM",
            "substring FROM FOR",
            "substr FROM",
            "substr FROM FOR",
            "overlay PLACING FROM",
            "overlay PLACING FROM FOR" -> {}
        default ->
            throw reader.error(nameNode, "Separate the arguments of `" + name + "` with commas");
      }
    }
    return Expression.FunctionCall.of(reader.position(nameNode), name, List.copyOf(arguments));
  }

  private static Expression fieldName(Expression field) {
    return field instanceof Expression.Name name
        ? new Expression.Constant(
            name.position(), Expr.Literal.ofString(String.join(".", name.parts())))
        : field;
  }

  private Expression argument(SqlParser.ArgumentContext node) {
    Expression value = expressions.expression(node.expression(0));
    if (node.identifier() != null) {
      return new Expression.Aliased(value.position(), value, word(node.identifier()));
    } else if (node.body == null) {
      return value;
    }
    List<Expression> parameters =
        value instanceof Expression.Row row ? row.members() : List.of(value);
    return new Expression.LambdaFunction(
        reader.position(node),
        map(parameters, PrimaryBuilder::parameterName),
        expressions.expression(node.body));
  }

  private static String parameterName(Expression parameter) {
    if (parameter instanceof Expression.Name name && name.parts().size() == 1) {
      return name.parts().get(0);
    }
    throw new SqlException(
        parameter.position(), "Only the names of a lambda's parameters can stand before ->");
  }
}

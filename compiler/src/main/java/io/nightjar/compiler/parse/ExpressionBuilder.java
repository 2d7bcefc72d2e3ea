package io.nightjar.compiler.parse;

import static io.nightjar.compiler.parse.TreeReader.map;
import static io.nightjar.compiler.parse.TreeReader.word;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SortItem;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.WindowSpec;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.runtime.expr.Forms;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds expressions from flat lists of operators, giving each operator its precedence. */
final class ExpressionBuilder {
  private final TreeReader reader;
  private final QueryBuilder queries;
  private final PrimaryBuilder primaries;

  ExpressionBuilder(TreeReader reader, QueryBuilder queries) {
    this.reader = reader;
    this.queries = queries;
    this.primaries = new PrimaryBuilder(reader, this, queries);
  }

  PrimaryBuilder primaries() {
    return primaries;
  }

  @Nullable Expression optional(SqlParser.@Nullable ExpressionContext node) {
    return node == null ? null : expression(node);
  }

  List<Expression> list(SqlParser.@Nullable ExpressionsContext node) {
    return node == null ? List.of() : map(node.expression(), this::expression);
  }

  Expression expression(SqlParser.ExpressionContext node) {
    if (node.connectives.isEmpty()) {
      return condition(node.condition(0));
    }
    List<Expression> conditions = map(node.condition(), this::condition);
    List<Expression> alternatives = new ArrayList<>();
    int start = 0;
    for (int end = 1; end <= conditions.size(); end++) {
      if (end == conditions.size() || node.connectives.get(end - 1).getType() == SqlParser.OR) {
        alternatives.add(logical(Forms.AND, conditions.subList(start, end)));
        start = end;
      }
    }
    return logical(Forms.OR, alternatives);
  }

  private static Expression logical(String operator, List<Expression> operands) {
    Expression first = operands.get(0);
    return operands.size() == 1
        ? first
        : new Expression.Logical(first.position(), operator, List.copyOf(operands));
  }

  private Expression condition(SqlParser.ConditionContext node) {
    return reader.chain(
        node,
        node.negations.size(),
        () -> {
          Expression result = arithmetic(node.arithmetic());
          if (node.predicate() != null) {
            result = predicate(result, node.predicate());
          }
          for (int index = node.negations.size() - 1; index >= 0; index--) {
            result =
                new Expression.Unary(reader.position(node.negations.get(index)), Forms.NOT, result);
          }
          return result;
        });
  }

  private Expression predicate(Expression value, SqlParser.PredicateContext node) {
    Position position = reader.position(node);
    boolean negated = node.NOT() != null || node.BANG() != null;
    if (node.DISTINCT() != null) {
      return negatedIf(
          !negated,
          new Expression.Binary(
              position, Forms.NULL_SAFE_EQUAL, value, arithmetic(node.arithmetic(0))));
    } else if (node.IS() != null) {
      return new Expression.Is(
          position,
          value,
          Expression.Truth.valueOf(node.getStop().getText().toUpperCase(Locale.ROOT)),
          negated);
    } else if (node.BETWEEN() != null) {
      return negatedIf(
          negated,
          new Expression.Between(
              position, value, arithmetic(node.arithmetic(0)), arithmetic(node.arithmetic(1))));
    } else if (node.query() != null) {
      return negatedIf(
          negated, new Expression.InQuery(position, value, queries.query(node.query())));
    } else if (node.IN() != null) {
      return negatedIf(negated, new Expression.InList(position, value, list(node.expressions())));
    }
    String function = node.LIKE() != null ? "like" : node.ILIKE() != null ? "ilike" : "rlike";
    if (node.expressions() != null) {
      // NOT applies to each pattern, not to the whole.
      return logical(
          node.ALL() != null ? Forms.AND : Forms.OR,
          map(
              list(node.expressions()),
              pattern ->
                  negatedIf(
                      negated,
                      Expression.FunctionCall.of(position, function, List.of(value, pattern)))));
    }
    List<Expression> arguments = new ArrayList<>(List.of(value, arithmetic(node.arithmetic(0))));
    if (node.ESCAPE() != null) {
      arguments.add(primaries.stringConstant(node.string()));
    }
    return negatedIf(
        negated, Expression.FunctionCall.of(position, function, List.copyOf(arguments)));
  }

  private static Expression negatedIf(boolean negated, Expression condition) {
    return negated ? new Expression.Unary(condition.position(), Forms.NOT, condition) : condition;
  }

  Expression arithmetic(SqlParser.ArithmeticContext node) {
    if (node.getChildCount() == 1) {
      return operand(node.operand(0));
    }
    List<SqlParser.OperatorContext> operators = node.operator();
    Iterator<Expression> operands =
        reader.chain(node, operators.size(), () -> map(node.operand(), this::operand)).iterator();
    Deque<SqlParser.OperatorContext> waiting = new ArrayDeque<>();
    Deque<Expression> values = new ArrayDeque<>();
    values.push(operands.next());
    for (SqlParser.OperatorContext operator : operators) {
      reduce(waiting, values, precedence(operator));
      waiting.push(operator);
      values.push(operands.next());
    }
    reduce(waiting, values, 0);
    return values.pop();
  }

  /** Applies the waiting operators that bind at least this tightly. */
  private void reduce(
      Deque<SqlParser.OperatorContext> waiting, Deque<Expression> values, int precedence) {
    while (!waiting.isEmpty() && precedence(waiting.getFirst()) >= precedence) {
      SqlParser.OperatorContext operator = waiting.pop();
      Expression right = values.pop();
      values.push(
          new Expression.Binary(reader.position(operator), symbol(operator), values.pop(), right));
    }
  }

  static String symbol(SqlParser.OperatorContext operator) {
    String text = operator.getText().toLowerCase(Locale.ROOT);
    return switch (text) {
      case "==" -> Forms.EQUAL;
      case "!=" -> Forms.NOT_EQUAL;
      case "!<" -> Forms.GREATER_OR_EQUAL;
      case "!>" -> Forms.LESS_OR_EQUAL;
      default -> text;
    };
  }

  private static int precedence(SqlParser.OperatorContext operator) {
    return switch (symbol(operator)) {
      case "*", "/", "%", "div" -> 6;
      case "+", "-", "||" -> 5;
      case "<<", ">>", ">>>" -> 4;
      case "&" -> 3;
      case "^" -> 2;
      case "|" -> 1;
      default -> 0;
    };
  }

  Expression operand(SqlParser.OperandContext node) {
    if (node.getChildCount() == 1) {
      return primaries.visit(node.primary());
    }
    return reader.chain(node, node.getChildCount() - 1, () -> signed(node));
  }

  private Expression signed(SqlParser.OperandContext node) {
    int signs = node.signs.size();
    Token first = node.primary().getStart();
    Expression result;
    // The sign is part of a number, so that the least INT is an INT.
    if (signs > 0
        && node.signs.get(signs - 1).getType() == SqlParser.MINUS_SIGN
        && first.getType() == SqlParser.NUMBER) {
      Position position = reader.position(node.signs.get(--signs));
      result =
          new Expression.Constant(
              position, SqlException.at(position, () -> Literals.number("-" + first.getText())));
    } else {
      result = primaries.visit(node.primary());
    }
    for (SqlParser.SuffixContext suffix : node.suffix()) {
      result = suffixed(result, suffix);
    }
    while (signs > 0) {
      Token sign = node.signs.get(--signs);
      result = new Expression.Unary(reader.position(sign), sign.getText(), result);
    }
    return result;
  }

  private Expression suffixed(Expression base, SqlParser.SuffixContext node) {
    Position position = reader.position(node);
    if (node.call() != null) {
      throw reader.unsupported(node.identifier(), "A function of a database");
    } else if (node.dataType() != null) {
      return new Expression.Cast(
          position, base, new TypeBuilder(reader).type(node.dataType()), false);
    } else if (node.expression() != null) {
      return new Expression.Subscript(position, base, expression(node.expression()));
    } else if (base instanceof Expression.Name name) {
      if (node.star() != null) {
        return primaries.star(name.position(), name.parts(), node.star());
      }
      List<String> parts = new ArrayList<>(name.parts());
      parts.add(word(node.identifier()));
      return new Expression.Name(name.position(), List.copyOf(parts));
    } else if (node.star() != null) {
      throw reader.error(node, "Only a name can stand before .*");
    }
    return new Expression.Member(position, base, word(node.identifier()));
  }

  List<SortItem> sortItems(List<SqlParser.SortItemContext> nodes) {
    return map(
        nodes,
        node -> {
          boolean descending = node.DESC() != null;
          return new SortItem(
              expression(node.expression()),
              descending,
              node.NULLS() == null ? !descending : node.FIRST() != null);
        });
  }

  WindowSpec window(SqlParser.WindowContext node) {
    String name =
        node.identifier() != null
            ? word(node.identifier())
            : node.name() != null ? word(node.name()) : null;
    List<WindowSpec.Bound> bounds = map(node.frameBound(), this::bound);
    WindowSpec.Frame frame =
        bounds.isEmpty()
            ? null
            : new WindowSpec.Frame(
                node.ROWS() != null,
                bounds.get(0),
                bounds.size() > 1
                    ? bounds.get(1)
                    : new WindowSpec.Bound(WindowSpec.BoundKind.CURRENT_ROW, null));
    return new WindowSpec(
        reader.position(node), name, list(node.expressions()), sortItems(node.sortItem()), frame);
  }

  private WindowSpec.Bound bound(SqlParser.FrameBoundContext node) {
    boolean preceding = node.PRECEDING() != null;
    if (node.CURRENT() != null) {
      return new WindowSpec.Bound(WindowSpec.BoundKind.CURRENT_ROW, null);
    } else if (node.UNBOUNDED() != null) {
      return new WindowSpec.Bound(
          preceding
              ? WindowSpec.BoundKind.UNBOUNDED_PRECEDING
              : WindowSpec.BoundKind.UNBOUNDED_FOLLOWING,
          null);
    }
    return new WindowSpec.Bound(
        preceding ? WindowSpec.BoundKind.PRECEDING : WindowSpec.BoundKind.FOLLOWING,
        arithmetic(node.arithmetic()));
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Exprs;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Resolves the names and types of expressions.
 *
 * @param scopes searched in order, and before the enclosing queries
 * @param variables the parameters of the enclosing lambdas, outermost first
 */
record ExpressionBinder(
    Context context, List<Scope> scopes, Clause clause, List<Variable> variables) {
  private static final int MAX_COPIED_PARTS = 200;
  private static final Map<String, String> BINARY_FUNCTIONS =
      Map.of("||", "concat", "<<", "shiftleft", ">>", "shiftright", ">>>", "shiftrightunsigned");
  private static final Map<String, String> UNARY_FUNCTIONS =
      Map.of("-", "negative", "+", "positive");

  /** Functions that are called by their bare name, unless a column has it. */
  private static final Map<String, String> BARE_FUNCTIONS =
      Map.of(
          "current_date", "current_date",
          "current_timestamp", "current_timestamp",
          "current_user", "current_user",
          "session_user", "session_user",
          "grouping__id", "grouping_id");

  /** A parameter of a lambda. */
  record Variable(String name, Expr.Parameter parameter) {}

  /** A binder for a clause that sees these columns and may call only scalar functions. */
  static ExpressionBinder scalar(Context context, String clause, List<Attribute> columns) {
    return of(context, Clause.scalar(clause), new Scope(columns));
  }

  static ExpressionBinder of(Context context, Clause clause, Scope... scopes) {
    return new ExpressionBinder(context, List.of(scopes), clause, List.of());
  }

  ExpressionBinder in(Clause other) {
    return new ExpressionBinder(context, scopes, other, List.of());
  }

  Expr bind(Expression expression) {
    Position at = expression.position();
    if (expression instanceof Expression.Constant constant) {
      return constant.value();
    } else if (expression instanceof Expression.Name name) {
      return find(name).orElseGet(() -> bareFunction(name));
    } else if (expression instanceof Expression.Binary binary) {
      return binary(binary);
    } else if (expression instanceof Expression.FunctionCall call) {
      return new CallBinder(this).bind(call);
    } else if (expression instanceof Expression.Unary unary) {
      String function = UNARY_FUNCTIONS.getOrDefault(unary.operator(), unary.operator());
      return context.call(at, function, bind(unary.operand()));
    } else if (expression instanceof Expression.Logical logical) {
      List<Expr> operands = Lists.map(logical.operands(), this::bind);
      return operands.size() == 1
          ? operands.get(0)
          : context.call(at, logical.operator(), operands);
    } else if (expression instanceof Expression.Is test) {
      return is(test);
    } else if (expression instanceof Expression.Between between) {
      return between(between);
    } else if (expression instanceof Expression.InList in) {
      List<Expression> operands = Lists.concat(List.of(in.value()), in.candidates());
      return context.call(at, Forms.IN, Lists.map(operands, this::operand));
    } else if (expression instanceof Expression.Case choice) {
      return choice(choice);
    } else if (expression instanceof Expression.Cast cast) {
      Expr value = bind(cast.value());
      return SqlException.at(
          at, () -> Casts.written(value, cast.type(), cast.lenient(), context.session()));
    } else if (expression instanceof Expression.Member member) {
      return Members.of(context, at, bind(member.base()), member.member());
    } else if (expression instanceof Expression.Subscript subscript) {
      return Members.at(context, at, bind(subscript.base()), bind(subscript.index()));
    } else if (expression instanceof Expression.Row row) {
      return new CallBinder(this).struct(at, row.members());
    } else if (expression instanceof Expression.TypedConstant constant) {
      return Constants.typed(context, constant);
    } else if (expression instanceof Expression.Interval interval) {
      return Constants.interval(interval);
    } else if (expression instanceof Expression.NamedParameter parameter) {
      return Constants.parameter(context, parameter);
    } else if (expression instanceof Expression.ScalarQuery scalar) {
      return SubqueryBinder.scalar(this, scalar);
    } else if (expression instanceof Expression.Exists exists) {
      return SubqueryBinder.exists(this, exists);
    } else if (expression instanceof Expression.InQuery in) {
      return SubqueryBinder.in(this, in);
    } else if (expression instanceof Expression.Aliased aliased) {
      return bind(aliased.value());
    } else if (expression instanceof Expression.Star) {
      throw new SqlException(at, "* is allowed only as a select item or a function's argument");
    }
    throw new SqlException(
        at, "A lambda is allowed only as an argument of a function that takes one, like transform");
  }

  Expr condition(Expression expression) {
    Expr condition = bind(expression);
    if (condition.type().equals(DataType.NULL)) {
      return new Expr.Literal(null, DataType.BOOLEAN);
    }
    if (clause.name().equals("HAVING")) {
      // Spark converts this condition and no other.
      return context.cast(expression.position(), condition, DataType.BOOLEAN);
    }
    if (!condition.type().equals(DataType.BOOLEAN)) {
      throw new SqlException(
          expression.position(),
          "The condition of %s must be a BOOLEAN, not %s: compare it with something"
              .formatted(clause.name(), condition.type()));
    }
    return condition;
  }

  /** The value of an expression that must not depend on any row. */
  Expr.Literal constant(Expression expression) {
    Expr value = bind(expression);
    if (!Exprs.isConstant(value)) {
      throw new SqlException(expression.position(), clause.name() + " needs a constant here");
    }
    return context.fold(expression.position(), value);
  }

  long wholeNumber(Expression expression) {
    Expr.Literal literal = constant(expression);
    if (expression instanceof Expression.NamedParameter) {
      // Parameters arrive as text.
      literal =
          context.fold(
              expression.position(), context.cast(expression.position(), literal, DataType.BIGINT));
    }
    if (!literal.type().isIntegral() || !(literal.value() instanceof Long number)) {
      throw new SqlException(
          expression.position(),
          "%s needs a whole number here, not %s"
              .formatted(clause.name(), literal.value() == null ? "NULL" : literal.type()));
    }
    return number;
  }

  /** What a name means here or in an enclosing query. */
  Optional<Expr> find(Expression.Name name) {
    List<String> parts = name.parts();
    for (int i = variables.size() - 1; i >= 0; i--) {
      if (variables.get(i).name().equalsIgnoreCase(parts.get(0))) {
        return Optional.of(
            members(name, variables.get(i).parameter(), parts.subList(1, parts.size())));
      }
    }
    // A name that is ambiguous or has no members in one scope may be a column or table of the next.
    Scope.Match unfit = null;
    for (Scope scope : scopes) {
      Scope.Match match = scope.find(name).orElse(null);
      if (match != null && match.isAmbiguous() && !scope.yields()) {
        throw match.ambiguity();
      } else if (match != null && !match.isAmbiguous() && match.canHaveMembers()) {
        return Optional.of(value(name, match));
      }
      unfit = unfit == null ? match : unfit;
    }
    Border outer = context.outer();
    Optional<Expr> passed =
        outer == null || (unfit != null && unfit.isAmbiguous())
            ? Optional.empty()
            : outer.enclosing().find(name).map(outer::pass);
    return passed.isEmpty() && unfit != null ? Optional.of(value(name, unfit)) : passed;
  }

  /** Every column that could be named here, nearest first. */
  List<Attribute> known() {
    List<Attribute> known = new ArrayList<>();
    scopes.forEach(scope -> known.addAll(scope.attributes()));
    Border outer = context.outer();
    return outer == null ? known : Lists.concat(known, outer.enclosing().known());
  }

  private Expr value(Expression.Name name, Scope.Match match) {
    Expr column = context.symbols().mention(match.attribute().column(), name);
    return members(name, column, match.members());
  }

  private Expr members(Expression.Name name, Expr base, List<String> members) {
    Expr value = base;
    for (String member : members) {
      value = Members.of(context, name.position(), value, member);
    }
    return value;
  }

  private Expr bareFunction(Expression.Name name) {
    String function = BARE_FUNCTIONS.get(Scope.fold(String.join(".", name.parts())));
    if (function == null) {
      throw Scope.unknownColumn(name, known());
    }
    return bind(Expression.FunctionCall.of(name.position(), function, List.of()));
  }

  private Expr binary(Expression.Binary binary) {
    if (CalendarShift.isShift(binary)) {
      return CalendarShift.bind(this, binary);
    }
    Optional<Expression> membership = SubqueryBinder.withoutComparison(binary);
    if (membership.isPresent()) {
      return bind(membership.get());
    }
    return context.call(
        binary.position(),
        BINARY_FUNCTIONS.getOrDefault(binary.operator(), binary.operator()),
        operand(binary.left()),
        operand(binary.right()));
  }

  /** Rows are compared by position, so their members go without the names of their columns. */
  private Expr operand(Expression expression) {
    return expression instanceof Expression.Row row
        ? Members.tuple(context, row.position(), Lists.map(row.members(), this::operand))
        : bind(expression);
  }

  private Expr is(Expression.Is test) {
    Position at = test.position();
    if (test.truth() == Expression.Truth.NULL || test.truth() == Expression.Truth.UNKNOWN) {
      return context.call(
          at, test.negated() ? Forms.IS_NOT_NULL : Forms.IS_NULL, bind(test.value()));
    }
    Expr truth = test.truth() == Expression.Truth.TRUE ? Expr.Literal.TRUE : Expr.Literal.FALSE;
    Expr same = context.call(at, Forms.NULL_SAFE_EQUAL, bind(test.value()), truth);
    return test.negated() ? context.call(at, Forms.NOT, same) : same;
  }

  private Expr between(Expression.Between between) {
    Position at = between.position();
    Expr low = operand(between.low());
    Expr high = operand(between.high());
    return using(
        at,
        operand(between.value()),
        value ->
            context.call(
                at,
                Forms.AND,
                context.call(at, Forms.GREATER_OR_EQUAL, value, low),
                context.call(at, Forms.LESS_OR_EQUAL, value, high)));
  }

  private Expr choice(Expression.Case choice) {
    return choice.operand() == null
        ? branches(choice, this::bind)
        : using(
            choice.position(),
            operand(choice.operand()),
            value ->
                branches(
                    choice,
                    when -> context.call(when.position(), Forms.EQUAL, value, operand(when))));
  }

  private Expr branches(Expression.Case choice, Function<Expression, Expr> test) {
    List<Expr> arguments = new ArrayList<>();
    for (Expression.When branch : choice.branches()) {
      arguments.add(test.apply(branch.condition()));
      arguments.add(bind(branch.result()));
    }
    arguments.add(choice.otherwise() == null ? Constants.NULL : bind(choice.otherwise()));
    return context.call(choice.position(), Forms.CASE, arguments);
  }

  /**
   * Builds an expression that reads a value several times. A lambda names the value if it is
   * random, or so large that copies inside copies would multiply.
   */
  private Expr using(Position at, Expr value, UnaryOperator<Expr> body) {
    if (Exprs.isDeterministic(value) && !Trees.isLargerThan(value, MAX_COPIED_PARTS)) {
      return body.apply(value);
    }
    Expr.Parameter once = new Expr.Parameter(variables.size(), value.type());
    Expr lambda = new Expr.Lambda(List.of(once), body.apply(once));
    Expr results = context.call(at, "transform", context.call(at, "array", value), lambda);
    return Members.at(context, at, results, Expr.Literal.ofInt(0));
  }
}

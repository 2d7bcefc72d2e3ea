package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.SortItem;
import io.nightjar.compiler.ast.WindowSpec;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.vector.Bytes;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Names a column that has no alias by spelling its expression as Spark does. */
final class ColumnNames {
  /** A name stops growing here, since a CASE spells its operand once for each branch. */
  private static final int MAX_CHARACTERS = 100_000;

  /** The arguments that Spark fills in, and shows, when a call has so many. */
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("round/1", "0"),
          Map.entry("bround/1", "0"),
          Map.entry("substr/2", "2147483647"),
          Map.entry("substring/2", "2147483647"),
          Map.entry("split/2", "-1"),
          Map.entry("lpad/2", " "),
          Map.entry("rpad/2", " "),
          Map.entry("replace/2", ""),
          Map.entry("locate/2", "1"),
          Map.entry("position/2", "1"),
          Map.entry("regexp_extract/2", "1"),
          Map.entry("regexp_extract_all/2", "1"),
          Map.entry("regexp_replace/3", "1"),
          Map.entry("sort_array/1", "true"),
          Map.entry("months_between/2", "true"),
          Map.entry("unix_timestamp/1", "yyyy-MM-dd HH:mm:ss"),
          Map.entry("to_unix_timestamp/1", "yyyy-MM-dd HH:mm:ss"),
          Map.entry("from_unixtime/1", "yyyy-MM-dd HH:mm:ss"),
          Map.entry("percentile/2", "1"),
          Map.entry("percentile_approx/2", "10000"),
          Map.entry("approx_percentile/2", "10000"),
          Map.entry("lag/1", "1, NULL"),
          Map.entry("lag/2", "NULL"),
          Map.entry("lead/1", "1, NULL"),
          Map.entry("lead/2", "NULL"));

  /** Functions that Spark shows in capitals. */
  private static final Set<String> CAPITALS =
      Set.of(
          "acos",
          "asin",
          "atan",
          "atan2",
          "cbrt",
          "ceil",
          "cos",
          "cosh",
          "cot",
          "degrees",
          "e",
          "exp",
          "floor",
          "log10",
          "log2",
          "pi",
          "radians",
          "rank",
          "dense_rank",
          "percent_rank",
          "sin",
          "sinh",
          "sqrt",
          "tan",
          "tanh");

  private static final Set<String> NUMBER_ROWS =
      Set.of("row_number", "rank", "dense_rank", "percent_rank", "ntile");

  private final StringBuilder text = new StringBuilder();
  private final List<String> variables = new ArrayList<>();

  private ColumnNames() {}

  static String of(Expression expression) {
    Expression uncast = expression;
    while (uncast instanceof Expression.Cast cast) {
      uncast = cast.value();
    }
    return own(uncast).orElseGet(() -> new ColumnNames().add(expression).text.toString());
  }

  /** The name of a column or member, or an alias. */
  static Optional<String> own(Expression expression) {
    if (expression instanceof Expression.Name name) {
      return Optional.of(Lists.last(name.parts()));
    } else if (expression instanceof Expression.Member member) {
      return Optional.of(member.member());
    }
    return expression instanceof Expression.Aliased aliased
        ? Optional.of(aliased.name())
        : Optional.empty();
  }

  /** Adds text, expressions, and lists of expressions. */
  private ColumnNames add(Object... parts) {
    for (Object part : parts) {
      if (part instanceof Expression expression) {
        expression(expression);
      } else if (part instanceof List<?> list) {
        for (int i = 0; i < list.size(); i++) {
          add(i == 0 ? "" : ", ", list.get(i));
        }
      } else if (part instanceof SortItem item) {
        add(
            item.key(),
            item.descending() ? " DESC" : " ASC",
            item.nullsFirst() ? " NULLS FIRST" : " NULLS LAST");
      } else {
        text.append(part);
      }
    }
    return this;
  }

  private void expression(Expression expression) {
    if (text.length() > MAX_CHARACTERS) {
      return;
    }
    if (expression instanceof Expression.Name name) {
      add(
          variables.contains(Scope.fold(name.parts().get(0)))
              ? "namedlambdavariable()"
              : Lists.last(name.parts()));
    } else if (expression instanceof Expression.Constant constant) {
      add(constant(constant.value()));
    } else if (expression instanceof Expression.FunctionCall call) {
      call(call);
    } else if (expression instanceof Expression.Binary binary && binary.operator().equals("||")) {
      add("concat(", binary.left(), ", ", binary.right(), ")");
    } else if (expression instanceof Expression.Binary binary && binary.operator().equals("<>")) {
      add("(NOT (", binary.left(), " = ", binary.right(), "))");
    } else if (expression instanceof Expression.Binary binary) {
      add("(", binary.left(), " ", binary.operator(), " ", binary.right(), ")");
    } else if (expression instanceof Expression.Unary unary && unary.operator().equals("~")) {
      add("~", unary.operand());
    } else if (expression instanceof Expression.Unary unary) {
      add("(", upper(unary.operator()), " ", unary.operand(), ")");
    } else if (expression instanceof Expression.Logical logical) {
      List<Expression> operands = logical.operands();
      add("(".repeat(operands.size() - 1), operands.get(0));
      operands
          .subList(1, operands.size())
          .forEach(operand -> add(" ", upper(logical.operator()), " ", operand, ")"));
    } else if (expression instanceof Expression.Is test) {
      is(test);
    } else if (expression instanceof Expression.Case choice) {
      choice(choice);
    } else if (expression instanceof Expression.Cast cast) {
      add(cast.lenient() ? "TRY_CAST(" : "CAST(", cast.value(), " AS ", cast.type(), ")");
    } else if (expression instanceof Expression.Between between) {
      add("between(", List.of(between.value(), between.low(), between.high()), ")");
    } else if (expression instanceof Expression.InList in) {
      add("(", in.value(), " IN (", in.candidates(), "))");
    } else {
      rare(expression);
    }
  }

  private void rare(Expression expression) {
    if (expression instanceof Expression.InQuery in) {
      add("(", in.value(), " IN (listquery()))");
    } else if (expression instanceof Expression.Exists) {
      add("exists()");
    } else if (expression instanceof Expression.ScalarQuery) {
      add("scalarsubquery()");
    } else if (expression instanceof Expression.Member member) {
      add(member.base(), ".", member.member());
    } else if (expression instanceof Expression.Subscript subscript) {
      add(subscript.base(), "[", subscript.index(), "]");
    } else if (expression instanceof Expression.TypedConstant constant) {
      add(constant.type(), " '", constant.text(), "'");
    } else if (expression instanceof Expression.Interval interval) {
      add(constant(Constants.interval(interval)));
    } else if (expression instanceof Expression.Aliased aliased) {
      add(aliased.value(), " AS ", aliased.name());
    } else if (expression instanceof Expression.NamedParameter parameter) {
      add(parameter.name());
    } else if (expression instanceof Expression.Row row) {
      List<Object> arguments = new ArrayList<>();
      for (Expression member : row.members()) {
        arguments.addAll(
            List.of(own(member).orElse(Members.positionalName(arguments.size() / 2)), member));
      }
      add("named_struct(", arguments, ")");
    } else if (expression instanceof Expression.LambdaFunction lambda) {
      lambda.parameters().forEach(name -> variables.add(Scope.fold(name)));
      add(
          "lambdafunction(",
          lambda.body(),
          ", namedlambdavariable()".repeat(lambda.parameters().size()),
          ")");
    } else {
      add("*");
    }
  }

  private void is(Expression.Is test) {
    switch (test.truth()) {
      case NULL, UNKNOWN -> add("(", test.value(), test.negated() ? " IS NOT NULL)" : " IS NULL)");
      case TRUE, FALSE ->
          add(
              test.negated() ? "(NOT (" : "(",
              test.value(),
              " <=> ",
              Scope.fold(test.truth().name()),
              test.negated() ? "))" : ")");
    }
  }

  private void choice(Expression.Case choice) {
    add("CASE");
    for (Expression.When branch : choice.branches()) {
      Expression operand = choice.operand();
      Expression when = branch.condition();
      add(
          " WHEN ",
          operand == null ? when : new Expression.Binary(when.position(), "=", operand, when),
          " THEN ",
          branch.result());
    }
    if (choice.otherwise() != null) {
      add(" ELSE ", choice.otherwise());
    }
    add(" END");
  }

  private void call(Expression.FunctionCall call) {
    String name = call.name();
    List<Expression> arguments = call.arguments();
    if (name.equals("like") && arguments.size() == 2) {
      add(arguments.get(0), " LIKE ", arguments.get(1));
    } else if (name.equals("extract") && arguments.size() == 2) {
      add("extract(", arguments.get(0), " FROM ", arguments.get(1), ")");
    } else if (name.equals("if")) {
      add("(IF(", arguments, "))");
    } else if (name.equals("count")
        && arguments.size() == 1
        && arguments.get(0) instanceof Expression.Star) {
      add("count(1)");
    } else {
      String defaults = DEFAULTS.get(name + "/" + arguments.size());
      add(
          CAPITALS.contains(name) ? upper(name) : name,
          call.distinct() ? "(DISTINCT " : "(",
          arguments);
      add(defaults == null ? "" : ", " + defaults, ")");
    }
    if (!call.withinGroup().isEmpty()) {
      add(" WITHIN GROUP (ORDER BY ", Lists.map(call.withinGroup(), SortItem::key), ")");
    }
    if (call.filter() != null) {
      add(" FILTER (WHERE ", call.filter(), ")");
    }
    if (call.over() != null) {
      over(name, call.over());
    }
  }

  private void over(String function, WindowSpec spec) {
    if (spec.name() != null) {
      add(" OVER ", spec.name());
      return;
    }
    add(" OVER (");
    if (!spec.partitionBy().isEmpty()) {
      add("PARTITION BY ", spec.partitionBy(), " ");
    }
    if (!spec.orderBy().isEmpty()) {
      add("ORDER BY ", spec.orderBy(), " ");
    }
    WindowSpec.Frame frame = spec.frame();
    if (frame != null) {
      add(frame.rows() ? "ROWS" : "RANGE", " BETWEEN ");
      bound(frame.start()).add(" AND ").bound(frame.end());
    } else if (spec.orderBy().isEmpty()) {
      add("ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING");
    } else {
      add(
          NUMBER_ROWS.contains(function) ? "ROWS" : "RANGE",
          " BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW");
    }
    add(")");
  }

  private ColumnNames bound(WindowSpec.Bound bound) {
    return bound.offset() == null
        ? add(bound.kind().name().replace('_', ' '))
        : add(bound.offset(), " ", bound.kind());
  }

  private static String constant(Expr.Literal literal) {
    if (literal.value() instanceof Bytes bytes && literal.type().equals(DataType.BINARY)) {
      return "X'" + HexFormat.of().withUpperCase().formatHex(bytes.toArray()) + "'";
    }
    return literal.value() == null
        ? "NULL"
        : TextFormatters.format(literal.type(), literal.value(), ZoneOffset.UTC);
  }

  private static String upper(String word) {
    return word.toUpperCase(Locale.ROOT);
  }
}

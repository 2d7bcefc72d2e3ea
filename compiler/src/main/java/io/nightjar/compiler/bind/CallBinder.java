package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.compiler.parse.Sql;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.operator.aggregate.Aggregates;
import io.nightjar.runtime.operator.window.WindowFunctions;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Binds calls, and hands those of aggregate and window functions to their clause. */
record CallBinder(ExpressionBinder binder) {
  /** Functions whose first of three arguments is a unit of time, written as a bare word. */
  private static final Map<String, String> UNIT_FUNCTIONS =
      Map.of(
          "timestampadd", "timestampadd",
          "dateadd", "timestampadd",
          "date_add", "timestampadd",
          "timestampdiff", "timestampdiff",
          "timediff", "timestampdiff",
          "datediff", "timestampdiff",
          "date_diff", "timestampdiff");

  Expr bind(Expression.FunctionCall call) {
    if (!call.withinGroup().isEmpty()) {
      return binder.bind(OrderedAggregates.rewrite(call));
    }
    Clause clause = binder.clause();
    if (call.over() != null) {
      if (clause.windows() == null) {
        throw clause.refuse(call, "window");
      }
      return clause.windows().bind(binder, call, call.over());
    }
    if (AggregateCalls.isAggregate(call.name())) {
      return aggregate(call);
    }
    if (WindowFunctions.names().contains(call.name())) {
      throw new SqlException(
          call.position(), "The window function " + call.name() + " needs an OVER clause");
    }
    if (Generator.isGenerator(call.name())) {
      throw new SqlException(
          call.position(),
          call.name() + " gives rows, so it must be a whole select item or a LATERAL VIEW");
    }
    Expr value = scalar(call);
    if (call.distinct() || call.filter() != null || call.ignoreNulls()) {
      throw new SqlException(
          call.position(),
          call.name() + " is a scalar function: it takes no DISTINCT, FILTER or IGNORE NULLS");
    }
    return value;
  }

  /** The arguments, with each {@code *} expanded. */
  List<Expr> arguments(Expression.FunctionCall call) {
    List<Expr> arguments = new ArrayList<>();
    for (Expression argument : call.arguments()) {
      if (argument instanceof Expression.Star star) {
        Stars.expand(binder, star).forEach(column -> arguments.add(column.value()));
      } else if (argument instanceof Expression.LambdaFunction lambda) {
        arguments.add(lambda(call, lambda, arguments));
      } else {
        arguments.add(binder.bind(argument));
      }
    }
    return arguments;
  }

  /** A struct whose members are named after their aliases or columns, or else their positions. */
  Expr struct(Position position, List<Expression> members) {
    List<NamedValue> values = new ArrayList<>();
    for (Expression member : members) {
      if (member instanceof Expression.Star star) {
        values.addAll(Stars.expand(binder, star));
      } else {
        String name = ColumnNames.own(member).orElse(Members.positionalName(values.size()));
        values.add(new NamedValue(name, binder.bind(member)));
      }
    }
    return Members.struct(binder.context(), position, values);
  }

  static SqlException unknownFunction(Expression.FunctionCall call) {
    List<String> known = new ArrayList<>(Functions.names());
    known.addAll(Aggregates.names());
    known.addAll(WindowFunctions.names());
    known.addAll(Generator.NAMES);
    known.addAll(SessionFunctions.NAMES);
    known.add(Relation.WithFileNames.FUNCTION);
    return new SqlException(
        call.position(),
        "Unknown function `" + call.name() + "`" + Suggestions.didYouMean(call.name(), known));
  }

  private Expr scalar(Expression.FunctionCall call) {
    Context context = binder.context();
    List<Expression> written = call.arguments();
    String name = call.name();
    if (name.equals("struct")) {
      return struct(call.position(), written);
    }
    if (written.isEmpty() && SessionFunctions.NAMES.contains(name)) {
      return SessionFunctions.value(context.environment(), name);
    }
    if (written.isEmpty() && name.equals(Relation.WithFileNames.FUNCTION)) {
      return FileNames.value(binder, call);
    }
    if (name.equals(CalendarShift.FUNCTION)) {
      throw SqlException.unsupported(
          call.position(),
          name + " that is not directly added to or taken from a date or timestamp");
    }
    String withUnit = UNIT_FUNCTIONS.get(name);
    if (withUnit != null && written.size() == 3 && written.get(0) instanceof Expression.Name unit) {
      return context.call(
          call.position(),
          withUnit,
          Expr.Literal.ofString(String.join(".", unit.parts())),
          binder.bind(written.get(1)),
          binder.bind(written.get(2)));
    }
    if (!Functions.exists(name)) {
      throw unknownFunction(call);
    }
    List<Expr> arguments = arguments(call);
    if (name.equals("from_json") && written.size() > 1) {
      // The function gets the type that its second argument spells as the type of a NULL.
      arguments.set(1, new Expr.Literal(null, schema(written.get(1))));
    }
    Expr value = context.call(call.position(), name, arguments);
    return name.equals("arrays_zip") ? namedAfterArguments(call, value) : value;
  }

  private DataType schema(Expression written) {
    Expr.Literal text = binder.constant(written);
    if (!(text.value() instanceof Bytes bytes)) {
      throw new SqlException(
          written.position(), "The schema must be a string such as 'id INT, tags ARRAY<STRING>'");
    }
    try {
      return Sql.schema(bytes.toString());
    } catch (SqlException fault) {
      throw new SqlException(written.position(), "This schema cannot be read: " + fault.reason());
    }
  }

  /** An array of structs, with each member that comes from a column named after it. */
  private Expr namedAfterArguments(Expression.FunctionCall call, Expr zipped) {
    List<Field> members = new ArrayList<>(zipped.type().elementType().fields());
    for (int i = 0; i < Math.min(members.size(), call.arguments().size()); i++) {
      Field member = members.get(i);
      members.set(
          i,
          new Field(ColumnNames.own(call.arguments().get(i)).orElse(member.name()), member.type()));
    }
    return binder.context().cast(call.position(), zipped, DataType.array(DataType.struct(members)));
  }

  /** An aggregate of nothing but an enclosing query's columns is one of that query's. */
  private Expr aggregate(Expression.FunctionCall call) {
    Border outer = binder.context().outer();
    int passed = outer == null ? 0 : outer.parameters().size();
    AggregateCalls aggregates = binder.clause().aggregates();
    AggregateOperands operands =
        AggregateOperands.bind(
            (aggregates == null ? binder : aggregates.overInput(binder))
                .in(Clause.scalar("another aggregate: use a subquery")),
            call);
    List<Expr.Column> read = Trees.columns(operands.all());
    if (outer != null && !read.isEmpty() && outer.parameters().containsAll(read)) {
      outer.truncate(passed);
      return outer.pass(outer.enclosing().bind(call));
    }
    if (aggregates == null) {
      throw binder.clause().refuse(call, "aggregate");
    }
    return aggregates.add(call, operands);
  }

  private Expr lambda(
      Expression.FunctionCall call, Expression.LambdaFunction lambda, List<Expr> earlier) {
    List<DataType> types =
        SqlException.at(
            lambda.position(),
            () -> Functions.lambdaParameterTypes(call.name(), earlier.size(), earlier));
    List<String> names = lambda.parameters();
    if (names.size() > types.size()) {
      throw new SqlException(
          lambda.position(),
          "This lambda has %d parameters, but %s passes it at most %d"
              .formatted(names.size(), call.name(), types.size()));
    }
    if (names.stream().map(Scope::fold).distinct().count() < names.size()) {
      throw new SqlException(lambda.position(), "The parameters of a lambda need different names");
    }
    List<ExpressionBinder.Variable> variables = new ArrayList<>(binder.variables());
    List<Expr.Parameter> parameters = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      // Numbered by depth, so that the same text gives equal expressions.
      parameters.add(new Expr.Parameter(variables.size(), types.get(i)));
      variables.add(new ExpressionBinder.Variable(names.get(i), parameters.get(i)));
    }
    ExpressionBinder inner =
        new ExpressionBinder(binder.context(), binder.scopes(), binder.clause(), variables);
    return new Expr.Lambda(parameters, inner.bind(lambda.body()));
  }
}

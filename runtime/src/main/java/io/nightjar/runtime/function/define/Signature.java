package io.nightjar.runtime.function.define;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One way to call a function: {@code name|alias(pattern, pattern?, pattern=default, pattern...):
 * result}. A {@code ?} lets NULL through to the method; {@code ...} takes any number of arguments;
 * the result {@code same} is the first argument's type. Rules need no result.
 */
public record Signature(
    List<String> names, List<Parameter> parameters, boolean variadic, TypePattern result) {
  /** A parameter, with the literal that stands in if its argument is left out. */
  public record Parameter(TypePattern pattern, boolean takesNull, @Nullable String fallback) {}

  static Signature parse(String text) {
    int open = text.indexOf('(');
    int close = text.lastIndexOf(')');
    String name = text.substring(0, open);
    boolean variadic = text.startsWith("...", close - 3);
    List<Parameter> parameters = new ArrayList<>();
    for (String parameter : split(text.substring(open + 1, variadic ? close - 3 : close))) {
      int equals = parameter.indexOf('=');
      String pattern = equals < 0 ? parameter : parameter.substring(0, equals);
      parameters.add(
          new Parameter(
              TypePattern.parse(pattern.replace("?", "")),
              pattern.endsWith("?"),
              equals < 0 ? null : parameter.substring(equals + 1)));
    }
    return new Signature(
        name.equals("|") ? List.of(name) : List.of(name.split("\\|")),
        parameters,
        variadic,
        TypePattern.parse(close + 1 < text.length() ? text.substring(close + 3) : "any"));
  }

  /** Splits at the commas outside angle brackets and quotes. */
  static List<String> split(String list) {
    List<String> items = new ArrayList<>();
    int depth = 0;
    int from = 0;
    boolean quoted = false;
    for (int at = 0; at < list.length(); at++) {
      char character = list.charAt(at);
      quoted ^= character == '\'';
      depth += character == '<' ? 1 : character == '>' ? -1 : 0;
      if (character == ',' && depth == 0 && !quoted) {
        items.add(list.substring(from, at).trim());
        from = at + 1;
      }
    }
    if (!list.isEmpty()) {
      items.add(list.substring(from).trim());
    }
    return items;
  }

  public Parameter parameter(int argument) {
    return parameters.get(Math.min(argument, parameters.size() - 1));
  }

  private boolean takes(int count) {
    return variadic ? count >= parameters.size() - 1 : count == parameters.size();
  }

  /** Whether a resolved call is of this form. */
  boolean accepts(Expr.Call call) {
    boolean accepted = takes(call.arguments().size()) && result.accepts(call.type());
    for (int i = 0; accepted && i < call.arguments().size(); i++) {
      accepted = parameter(i).pattern().accepts(call.arguments().get(i).type());
    }
    return accepted;
  }

  /**
   * How arguments fit a signature.
   *
   * @param arguments the given ones, then defaults
   * @param cost how far their types are from the targets
   */
  record Match(List<Expr> arguments, List<DataType> targets, DataType result, int cost) {}

  @Nullable Match match(List<Expr> given, boolean ansi) {
    List<Expr> arguments = withDefaults(given);
    Map<String, DataType> variables = takes(arguments.size()) ? bind(arguments, ansi) : null;
    if (variables == null) {
      return null;
    }
    List<DataType> targets = new ArrayList<>();
    int cost = 0;
    for (int i = 0; i < arguments.size(); i++) {
      DataType target = parameter(i).pattern().target(arguments.get(i).type(), variables);
      if (target == null) {
        return null;
      }
      targets.add(target);
      cost += i < given.size() ? Coercions.distance(given.get(i).type(), target) : 0;
    }
    DataType type = result.name().equals("same") ? targets.get(0) : result.instantiate(variables);
    return new Match(arguments, targets, type, cost);
  }

  /** The types of all the parameters that a lambda at this place may declare; null if none fits. */
  @Nullable List<DataType> lambdaParameters(int index, List<Expr> earlier) {
    if (index >= parameters.size() || !parameter(index).pattern().isLambda()) {
      return null;
    }
    Map<String, DataType> variables = bind(earlier, true);
    if (variables == null
        || parameter(0).pattern().target(earlier.get(0).type(), variables) == null) {
      return null;
    }
    List<TypePattern> parts = parameter(index).pattern().parts();
    return parts.subList(0, parts.size() - 1).stream()
        .map(part -> part.instantiate(variables))
        .toList();
  }

  private @Nullable Map<String, DataType> bind(List<Expr> arguments, boolean ansi) {
    Map<String, DataType> variables = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      TypePattern pattern = parameter(i).pattern();
      Expr argument = arguments.get(i);
      if (pattern.isLambda() != argument instanceof Expr.Lambda
          || !pattern.bind(argument.type(), variables, ansi)) {
        return null;
      }
    }
    return variables;
  }

  private List<Expr> withDefaults(List<Expr> given) {
    List<Expr> arguments = new ArrayList<>(given);
    for (int i = given.size(); i < parameters.size(); i++) {
      String fallback = parameter(i).fallback();
      if (fallback == null) {
        break;
      }
      arguments.add(literal(fallback));
    }
    return arguments;
  }

  private static Expr literal(String text) {
    return switch (text) {
      case "true" -> Literal.TRUE;
      case "false" -> Literal.FALSE;
      case "null" -> new Literal(null, DataType.NULL);
      default ->
          text.startsWith("'")
              ? Literal.ofString(text.substring(1, text.length() - 1))
              : Literal.ofInt(Integer.parseInt(text));
    };
  }

  /** The signature as a user reads it. */
  public String describe(String name) {
    StringBuilder text = new StringBuilder(name).append('(');
    for (int i = 0; i < parameters.size(); i++) {
      String part = (i > 0 ? ", " : "") + parameter(i).pattern();
      text.append(parameter(i).fallback() == null ? part : "[" + part + "]");
    }
    return text.append(variadic ? "...)" : ")").toString();
  }
}

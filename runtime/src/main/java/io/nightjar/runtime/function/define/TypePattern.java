package io.nightjar.runtime.function.define;

import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A set of types in a signature: a type's name, a family such as {@code numeric}, a variable (one
 * capital letter), or {@code array}, {@code map} or {@code lambda} of further patterns. A lambda
 * lists its parameters and then its result.
 */
public record TypePattern(String name, List<TypePattern> parts) {
  private static final Map<String, DataType> DEFAULTS =
      Map.ofEntries(
          Map.entry("boolean", DataType.BOOLEAN),
          Map.entry("tinyint", DataType.TINYINT),
          Map.entry("int", DataType.INT),
          Map.entry("bigint", DataType.BIGINT),
          Map.entry("integral", DataType.BIGINT),
          Map.entry("decimal", DataType.decimal(38, 18)),
          Map.entry("double", DataType.DOUBLE),
          Map.entry("floating", DataType.DOUBLE),
          Map.entry("numeric", DataType.DOUBLE),
          Map.entry("string", DataType.STRING),
          Map.entry("binary", DataType.BINARY),
          Map.entry("date", DataType.DATE),
          Map.entry("timestamp", DataType.TIMESTAMP),
          Map.entry("timestamp_ltz", DataType.TIMESTAMP),
          Map.entry("timestamp_ntz", DataType.TIMESTAMP_NTZ),
          Map.entry("interval", DataType.DAY_TIME_INTERVAL),
          Map.entry("year_month_interval", DataType.YEAR_MONTH_INTERVAL),
          Map.entry("day_time_interval", DataType.DAY_TIME_INTERVAL));

  static TypePattern parse(String text) {
    int open = text.indexOf('<');
    if (open < 0) {
      return new TypePattern(text, List.of());
    }
    List<TypePattern> parts = new ArrayList<>();
    for (String part : Signature.split(text.substring(open + 1, text.length() - 1))) {
      parts.add(parse(part));
    }
    return new TypePattern(text.substring(0, open), parts);
  }

  boolean isLambda() {
    return name.equals("lambda");
  }

  private boolean isVariable() {
    return name.length() == 1;
  }

  private TypePattern lambdaResult() {
    return parts.get(parts.size() - 1);
  }

  /** Whether a type belongs to the set as it is. */
  boolean accepts(DataType type) {
    return switch (name) {
      case "any", "same", "lambda", "schema", "void" -> true;
      case "integral" -> type.isIntegral();
      case "floating" -> type.isFloating();
      case "numeric" -> type.isNumeric();
      case "interval" -> type.isInterval();
      case "short_decimal" -> type.kind() == Kind.DECIMAL && type.storage() == Storage.LONG;
      case "timestamp" -> type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_NTZ;
      case "timestamp_ltz" -> type.kind() == Kind.TIMESTAMP;
      default -> isVariable() || (name.equalsIgnoreCase(type.kind().name()) && acceptsParts(type));
    };
  }

  private boolean acceptsParts(DataType type) {
    for (int i = 0; i < parts.size(); i++) {
      if (!parts.get(i).accepts(type.fields().get(i).type())) {
        return false;
      }
    }
    return true;
  }

  /** Widens the variables in this pattern to hold a type; false if one cannot. */
  boolean bind(DataType type, Map<String, DataType> variables, boolean ansi) {
    if (isVariable()) {
      DataType common = Coercions.wider(variables.getOrDefault(name, type), type, ansi);
      if (common != null) {
        variables.put(name, common);
      }
      return common != null;
    }
    if (isLambda()) {
      return lambdaResult().bind(type, variables, ansi);
    }
    boolean bound = true;
    for (int i = 0; i < parts.size() && name.equalsIgnoreCase(type.kind().name()); i++) {
      bound &= parts.get(i).bind(type.fields().get(i).type(), variables, ansi);
    }
    return bound;
  }

  /** The type that an argument is converted to, or null if it does not fit. */
  @Nullable DataType target(DataType actual, Map<String, DataType> variables) {
    if (isVariable()) {
      return instantiate(variables);
    }
    if (isLambda()) {
      return lambdaResult().target(actual, variables);
    }
    if (!parts.isEmpty()) {
      return nestedTarget(actual, variables);
    }
    if (accepts(actual)) {
      return actual;
    }
    DataType target = DEFAULTS.get(name);
    boolean numberFamily = name.equals("integral") || name.equals("decimal");
    return target != null
            && !(numberFamily && actual.isNumeric())
            && Coercions.isImplicit(actual, target)
        ? target
        : null;
  }

  private @Nullable DataType nestedTarget(DataType actual, Map<String, DataType> variables) {
    boolean untyped = actual.kind() == Kind.NULL;
    if (!untyped && !name.equalsIgnoreCase(actual.kind().name())) {
      return null;
    }
    List<DataType> targets = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      DataType target =
          parts.get(i).target(untyped ? actual : actual.fields().get(i).type(), variables);
      if (target == null) {
        return null;
      }
      targets.add(target);
    }
    return parts.size() == 1
        ? DataType.array(targets.get(0))
        : DataType.map(targets.get(0), targets.get(1));
  }

  /** The one type that this pattern stands for, given its variables. */
  DataType instantiate(Map<String, DataType> variables) {
    return switch (name) {
      case "array" -> DataType.array(parts.get(0).instantiate(variables));
      case "map" ->
          DataType.map(parts.get(0).instantiate(variables), parts.get(1).instantiate(variables));
      default -> DEFAULTS.getOrDefault(name, variables.getOrDefault(name, DataType.NULL));
    };
  }

  @Override
  public String toString() {
    List<String> texts = parts.stream().map(TypePattern::toString).toList();
    if (isLambda()) {
      return "(" + String.join(", ", texts.subList(0, texts.size() - 1)) + ") -> " + lambdaResult();
    }
    return parts.isEmpty() ? name : name + "<" + String.join(", ", texts) + ">";
  }
}

package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.runtime.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Columns among which a name must be unambiguous. */
final class Scope {
  /** A catalog, a database and a table. */
  private static final int MAX_QUALIFIER_PARTS = 3;

  private final List<Attribute> attributes = new ArrayList<>();
  private final Map<String, List<Attribute>> byName = new HashMap<>();

  private final boolean yields;

  /** The columns that a name fits, and the members that the rest of it picks. */
  record Match(Expression.Name name, List<Attribute> found, List<String> members) {
    boolean isAmbiguous() {
      return found.stream().anyMatch(other -> !other.column().equals(found.get(0).column()));
    }

    boolean canHaveMembers() {
      return members.isEmpty()
          || attribute().type().isNested()
          || attribute().type().equals(DataType.NULL);
    }

    Attribute attribute() {
      if (isAmbiguous()) {
        throw ambiguity();
      }
      return found.get(0);
    }

    SqlException ambiguity() {
      List<String> choices = found.stream().map(Attribute::qualifiedName).distinct().toList();
      return new SqlException(
          name.position(),
          "Column `%s` is ambiguous: %s"
              .formatted(
                  String.join(".", name.parts()),
                  choices.size() > 1
                      ? "write one of " + Suggestions.some(choices)
                      : found.size() + " columns have that name, so give them aliases"));
    }
  }

  Scope(List<Attribute> attributes) {
    this(attributes, false);
  }

  private Scope(List<Attribute> attributes, boolean yields) {
    this.yields = yields;
    attributes.forEach(this::add);
  }

  /** A scope that leaves a name that is ambiguous in it to the next one. */
  static Scope yielding(List<Attribute> attributes) {
    return new Scope(attributes, true);
  }

  boolean yields() {
    return yields;
  }

  void add(Attribute attribute) {
    attributes.add(attribute);
    byName.computeIfAbsent(fold(attribute.name()), name -> new ArrayList<>()).add(attribute);
  }

  List<Attribute> attributes() {
    return Collections.unmodifiableList(attributes);
  }

  boolean has(String name) {
    return byName.containsKey(fold(name));
  }

  /** Reads as much of the name as it can as a qualifier. */
  Optional<Match> find(Expression.Name name) {
    List<String> parts = name.parts();
    for (int at = Math.min(parts.size() - 1, MAX_QUALIFIER_PARTS); at >= 0; at--) {
      List<String> qualifier = parts.subList(0, at);
      List<Attribute> found =
          byName.getOrDefault(fold(parts.get(at)), List.of()).stream()
              .filter(attribute -> attribute.answersTo(qualifier))
              .toList();
      if (!found.isEmpty()) {
        return Optional.of(new Match(name, found, parts.subList(at + 1, parts.size())));
      }
    }
    return Optional.empty();
  }

  /** The whole column of this name. */
  Attribute require(Expression.Name name) {
    return find(name)
        .filter(match -> match.members().isEmpty())
        .orElseThrow(() -> unknownColumn(name, attributes))
        .attribute();
  }

  static SqlException unknownColumn(Expression.Name name, List<Attribute> known) {
    String written = String.join(".", name.parts());
    String last = name.parts().get(name.parts().size() - 1);
    List<String> spellings =
        known.stream()
            .map(column -> name.parts().size() > 1 ? column.qualifiedName() : column.name())
            .distinct()
            .toList();
    String advice =
        known.stream()
            .filter(column -> column.name().equalsIgnoreCase(last))
            .findFirst()
            .map(column -> ". Did you mean `" + column.qualifiedName() + "`?")
            .orElseGet(() -> Suggestions.didYouMean(written, spellings));
    if (advice.isEmpty() && !known.isEmpty()) {
      advice = ". The columns here are " + Suggestions.some(spellings);
    }
    return new SqlException(name.position(), "Unknown column `" + written + "`" + advice);
  }

  static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}

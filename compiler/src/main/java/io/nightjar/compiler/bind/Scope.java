package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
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

  /** A column, and the members of it that the rest of a name picks. */
  record Match(Attribute attribute, List<String> members) {}

  Scope(List<Attribute> attributes) {
    attributes.forEach(this::add);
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
        return Optional.of(new Match(only(found, name), parts.subList(at + 1, parts.size())));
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

  private static Attribute only(List<Attribute> found, Expression.Name name) {
    Attribute first = found.get(0);
    if (found.stream().allMatch(attribute -> attribute.column().equals(first.column()))) {
      return first;
    }
    List<String> choices = found.stream().map(Attribute::qualifiedName).distinct().toList();
    throw new SqlException(
        name.position(),
        "Column `%s` is ambiguous: %s"
            .formatted(
                String.join(".", name.parts()),
                choices.size() > 1
                    ? "write one of " + Suggestions.some(choices)
                    : found.size() + " columns have that name, so give them aliases"));
  }
}

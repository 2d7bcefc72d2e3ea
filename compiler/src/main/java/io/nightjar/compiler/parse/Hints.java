package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Layout;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Relation;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The hints after one SELECT. They never change rows, so what is not understood is passed over. */
final class Hints {
  private static final Pattern HINT = Pattern.compile("\\b(\\w++)\\s*+\\(([^()]*+)\\)");
  private static final Pattern COUNT = Pattern.compile("\\d{1,4}");

  /** By lower-case name or alias: whether a relation is to be broadcast, or else shuffled. */
  private final Map<String, Boolean> broadcast = new HashMap<>();

  private final Position position;
  private Layout layout = Layout.ANY;

  /** Reads the hints among the comments that start at an offset. */
  Hints(StatementText source, int start) {
    position = source.position(start);
    String text = source.text();
    int index = start;
    while (index < text.length()) {
      int end =
          Characters.isSpace(text.charAt(index)) ? index + 1 : Characters.commentEnd(text, index);
      if (end <= index) {
        break;
      } else if (text.startsWith("/*+", index)) {
        HINT.matcher(text)
            .region(index, end)
            .results()
            .forEach(hint -> add(hint.group(1), hint.group(2)));
      }
      index = end;
    }
  }

  private void add(String name, String argumentList) {
    List<String> arguments =
        Stream.of(argumentList.split(",", -1))
            .map(argument -> argument.strip().replace("`", ""))
            .toList();
    int tasks = COUNT.matcher(arguments.get(0)).matches() ? Integer.parseInt(arguments.get(0)) : 0;
    switch (name.toUpperCase(Locale.ROOT)) {
      case "BROADCAST", "BROADCASTJOIN", "MAPJOIN" ->
          arguments.forEach(table -> broadcast.put(table.toLowerCase(Locale.ROOT), true));
      case "SHUFFLE_HASH", "MERGE", "SHUFFLE_MERGE", "MERGEJOIN" ->
          arguments.forEach(table -> broadcast.putIfAbsent(table.toLowerCase(Locale.ROOT), false));
      // COALESCE(n) is only an upper bound, which is worth a shuffle when it asks for a single
      // file.
      case "COALESCE" -> arrange(tasks == 1 ? 1 : 0, List.of());
      case "REPARTITION", "REBALANCE", "REPARTITION_BY_RANGE" -> arrange(tasks, arguments);
      default -> {}
    }
  }

  // As in Spark, the first of several has the last word.
  private void arrange(int tasks, List<String> arguments) {
    if (layout.equals(Layout.ANY)) {
      layout =
          new Layout(
              tasks,
              arguments.stream()
                  .filter(key -> !key.isEmpty() && !key.chars().allMatch(Character::isDigit))
                  .<Expression>map(
                      key -> new Expression.Name(position, List.of(key.split("\\.", -1))))
                  .toList());
    }
  }

  Layout layout() {
    return layout;
  }

  /** A FROM clause with the relations that a join hint names marked. */
  Relation mark(Relation from) {
    if (broadcast.isEmpty()) {
      return from;
    } else if (from instanceof Relation.Joined join) {
      return new Relation.Joined(
          join.position(),
          join.kind(),
          mark(join.left()),
          join.lateral() ? join.right() : mark(join.right()),
          join.lateral(),
          join.natural(),
          join.using(),
          join.condition());
    } else if (from instanceof Relation.LateralView view) {
      return new Relation.LateralView(
          view.position(),
          mark(view.input()),
          view.outer(),
          view.generator(),
          view.alias(),
          view.columns());
    }
    return names(from).stream()
        .map(name -> broadcast.get(name.toLowerCase(Locale.ROOT)))
        .filter(Objects::nonNull)
        .findFirst()
        .<Relation>map(wanted -> new Relation.Hinted(from.position(), from, wanted))
        .orElse(from);
  }

  private static List<String> names(Relation relation) {
    if (relation instanceof Relation.Named named) {
      return List.of(named.name().get(named.name().size() - 1), String.join(".", named.name()));
    } else if (relation instanceof Relation.Alias alias
        && !(alias.input() instanceof Relation.TableFunction)) {
      return Stream.concat(Stream.of(alias.name()), names(alias.input()).stream()).toList();
    }
    return List.of();
  }
}

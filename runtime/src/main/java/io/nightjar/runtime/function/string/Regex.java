package io.nightjar.runtime.function.string;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.vector.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A Java regular expression, with a matcher that is reused from row to row. */
final class Regex {
  private final Matcher matcher;
  private final @Nullable Bytes literal;

  Regex(String expression) {
    try {
      matcher = Pattern.compile(expression).matcher("");
    } catch (PatternSyntaxException invalid) {
      throw new UserException(
          "'%s' is not a regular expression (%s); in a SQL string, write \\\\ for each backslash"
              .formatted(expression, invalid.getDescription()),
          invalid);
    }
    boolean plain = expression.matches("([^\\\\.$|()\\[\\]{}^?*+]|\\\\\\p{Punct}){1,20}");
    literal = plain ? Bytes.of(expression.replaceAll("\\\\(.)", "$1")) : null;
  }

  Matcher on(String text) {
    return matcher.reset(text);
  }

  /** Moves to the next match. */
  boolean find() {
    try {
      return matcher.find();
    } catch (StackOverflowError tooDeep) {
      throw new UserException(
          "the regular expression '%s' repeats a group too often for this text; repeat a character class instead, as in [ab]*"
              .formatted(matcher.pattern()),
          tooDeep);
    }
  }

  /** The text of a group of the current match; empty if it took no part. */
  String group(int index) {
    if (index < 0 || index > matcher.groupCount()) {
      throw new UserException(
          "the regular expression '%s' has no group %d: use 0 to %d"
              .formatted(matcher.pattern(), index, matcher.groupCount()));
    }
    return Objects.requireNonNullElse(matcher.group(index), "");
  }

  /** At most so many parts if the limit is positive, and otherwise all, empty ones included. */
  List<Bytes> split(Bytes text, int limit) {
    if (literal != null) {
      return Utf8.split(text, literal, limit);
    }
    List<Bytes> parts = new ArrayList<>();
    if (matcher.pattern().pattern().isEmpty()) {
      int from = text.start();
      do {
        int to =
            parts.size() + 1 == limit ? text.end() : Utf8.advance(text.data(), from, text.end(), 1);
        parts.add(Utf8.slice(text, from, to));
        from = to;
      } while (from < text.end());
      return parts;
    }
    for (String part : matcher.pattern().split(text.toString(), limit == 0 ? -1 : limit)) {
      parts.add(Bytes.of(part));
    }
    return parts;
  }
}

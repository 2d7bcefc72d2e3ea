package io.nightjar.runtime.function.string;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.collection.MapEntries;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.function.kernel.TextOutput;
import io.nightjar.runtime.vector.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** LIKE and regular expressions. */
public final class Matching {
  private Matching() {}

  @Define(
      value = "like(string, string): boolean",
      doc =
          "Matches a pattern in which `%` is any text and `_` any character. The escape is `\\` unless given.")
  static boolean like(Bytes text, LikePattern pattern) {
    return pattern.matches(text);
  }

  @Define({"like(string, string, string)", "ilike(string, string, string)"})
  static Expr likeWithEscape(Invocation call) {
    return call.call(
        call.name(),
        call.argument(0),
        call.call("$like_pattern", call.argument(1), call.argument(2)));
  }

  /** Rewrites a pattern to use the backslash as its escape. */
  @Define("$like_pattern(string, string): string")
  static String withBackslash(String pattern, String escape) {
    if (escape.length() != 1) {
      throw new UserException("the ESCAPE of LIKE must be one character, not '" + escape + "'");
    }
    StringBuilder result = new StringBuilder();
    for (int at = 0; at < pattern.length(); at++) {
      boolean escapes = pattern.charAt(at) == escape.charAt(0);
      char character =
          escapes ? LikePattern.escaped(pattern, ++at, escape.charAt(0)) : pattern.charAt(at);
      result
          .append(character == '\\' || (escapes && "%_".indexOf(character) >= 0) ? "\\" : "")
          .append(character);
    }
    return result.toString();
  }

  @Define(value = "ilike(string, string)", doc = "`like`, ignoring case.")
  static Expr likeIgnoringCase(Invocation call) {
    return call.call(
        "like", call.call("lower", call.argument(0)), call.call("lower", call.argument(1)));
  }

  @Define(
      value = "rlike|regexp|regexp_like(string, string): boolean",
      doc = "Whether a Java regular expression matches anywhere in the string.")
  static boolean matches(String text, Regex regex) {
    regex.on(text);
    return regex.find();
  }

  @Define(
      value = "regexp_extract(string, string, int=1): string",
      doc = "A group of the first match; empty if there is none.")
  static String extract(String text, Regex regex, int group) {
    return matches(text, regex) ? regex.group(group) : "";
  }

  @Define(
      value = "regexp_extract_all(string, string, int=1): array<string>",
      doc = "A group of every match.")
  static List<Bytes> extractAll(String text, Regex regex, int group) {
    List<Bytes> found = new ArrayList<>();
    regex.on(text);
    while (regex.find()) {
      found.add(Bytes.of(regex.group(group)));
    }
    return found;
  }

  @Define(
      value = "regexp_substr(string, string): string",
      doc = "The first match; NULL if there is none.")
  static @Nullable String firstMatch(String text, Regex regex) {
    String match = extract(text, regex, 0);
    return match.isEmpty() ? null : match;
  }

  @Define(value = "regexp_count(string, string): int", doc = "The number of matches.")
  static int count(String text, Regex regex) {
    return extractAll(text, regex, 0).size();
  }

  @Define(
      value = "regexp_instr(string, string, int=0): int",
      doc =
          "The position of the first match, from 1; 0 if there is none. As in Spark, the group is ignored.")
  static int position(String text, Regex regex) {
    Matcher matcher = regex.on(text);
    return regex.find() ? text.codePointCount(0, matcher.start()) + 1 : 0;
  }

  @Define(
      value = "regexp_replace(string, string, string, int=1): string",
      doc = "Replaces every match from a position on; `$1` in the replacement is a group.")
  static String replace(String text, Regex regex, String replacement, int position) {
    if (position < 1) {
      throw new UserException(
          "the position of regexp_replace counts from 1; it cannot be " + position);
    }
    if (position > 1 && position > text.length()) {
      return text;
    }
    Matcher matcher = regex.on(text).region(position - 1, text.length());
    StringBuilder result = new StringBuilder();
    try {
      while (regex.find()) {
        TextOutput.checkedLength(2L * result.length());
        matcher.appendReplacement(result, replacement);
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException invalid) {
      throw new UserException(
          "the replacement '%s' of regexp_replace is invalid (%s); put a backslash before a $ or \\ that stands for itself"
              .formatted(replacement, invalid.getMessage()),
          invalid);
    }
    return matcher.appendTail(result).toString();
  }

  @Define(
      value = "split(string, string, int=-1): array<string>",
      doc =
          "Splits around the matches of a regular expression, into at most n parts if n is positive.")
  static List<Bytes> split(Bytes text, Regex regex, int limit) {
    return regex.split(text, limit);
  }

  @Define(
      value = "str_to_map(string, string=',', string=':'): map<string, string>",
      doc = "Splits into entries, and each into key and value, by two regular expressions.")
  static List<?> toMap(CallSite site, Bytes text, Regex entrySeparator, Regex keySeparator) {
    MapEntries map = new MapEntries(site);
    for (Bytes entry : entrySeparator.split(text, -1)) {
      List<Bytes> parts = keySeparator.split(entry, 2);
      map.add(parts.get(0), parts.size() > 1 ? parts.get(1) : null);
    }
    return map.entries();
  }
}

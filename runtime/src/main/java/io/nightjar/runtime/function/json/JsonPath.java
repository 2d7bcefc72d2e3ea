package io.nightjar.runtime.function.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path such as {@code $.items[*].name} or {@code $['a b'][0]}, followed as Spark and Hive do. */
final class JsonPath {
  private static final Pattern STEP =
      Pattern.compile("\\G(?:\\[(\\*)]|\\[(\\d{1,9})]|\\. *([^.\\[]+)|\\[' *([^'?]+)'])");
  private static final int EVERY = -1;

  /** A field's name, or else an index. */
  private record Step(@Nullable String name, int index) {}

  /** How a match is written: a string bare, as JSON, or with arrays spliced into the outer one. */
  private enum Style {
    RAW,
    QUOTED,
    FLAT
  }

  private final List<Step> steps = new ArrayList<>();
  private final boolean valid;

  JsonPath(String path) {
    Matcher step = STEP.matcher(path.substring(Math.min(1, path.length())));
    int end = 0;
    while (step.find()) {
      String name = step.group(3) == null ? step.group(4) : step.group(3);
      steps.add(new Step(name, step.group(2) == null ? EVERY : Integer.parseInt(step.group(2))));
      end = step.end();
    }
    valid = path.startsWith("$") && end == path.length() - 1;
  }

  /** The text of what the path leads to from the current token, or null. */
  @Nullable String find(JsonParser parser) throws IOException {
    List<String> matches = new ArrayList<>();
    return valid && follow(parser, 0, Style.RAW, matches) ? String.join(",", matches) : null;
  }

  private boolean isEvery(int at) {
    return at < steps.size() && steps.get(at).name() == null && steps.get(at).index() == EVERY;
  }

  /** Consumes the current value, and says whether anything in it matched. */
  private boolean follow(JsonParser parser, int at, Style style, List<String> matches)
      throws IOException {
    JsonToken token = parser.currentToken();
    if (at == steps.size()) {
      if (token == JsonToken.START_ARRAY && style == Style.FLAT) {
        return followEach(parser, at, style, matches);
      }
      return matches.add(
          token == JsonToken.VALUE_STRING && style == Style.RAW
              ? parser.getText()
              : JsonFunctions.copy(parser));
    }
    String name = steps.get(at).name();
    if (token != (name == null ? JsonToken.START_ARRAY : JsonToken.START_OBJECT)) {
      parser.skipChildren();
      return false;
    }
    if (name != null) {
      return followField(parser, name, at + 1, style, matches);
    }
    return isEvery(at)
        ? followEvery(parser, at + 1, style, matches)
        : followIndex(parser, at, style, matches);
  }

  private boolean followField(
      JsonParser parser, String name, int next, Style style, List<String> matches)
      throws IOException {
    boolean found = false;
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() != JsonToken.VALUE_NULL && !found && key.equals(name)) {
        found = follow(parser, next, style, matches);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private boolean followIndex(JsonParser parser, int at, Style style, List<String> matches)
      throws IOException {
    boolean found = false;
    for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
      if (index == steps.get(at).index()) {
        found = follow(parser, at + 1, isEvery(at + 1) ? Style.QUOTED : style, matches);
      } else {
        parser.skipChildren();
      }
    }
    return found;
  }

  private boolean followEvery(JsonParser parser, int next, Style style, List<String> matches)
      throws IOException {
    List<String> inner = new ArrayList<>();
    boolean twice = isEvery(next);
    boolean found =
        followEach(
            parser,
            twice ? next + 1 : next,
            twice || style == Style.FLAT ? Style.FLAT : Style.QUOTED,
            inner);
    // A single match of the outermost wildcard stands alone.
    boolean bracketed = twice || style == Style.QUOTED || inner.size() > 1;
    if (bracketed) {
      matches.add("[" + String.join(",", inner) + "]");
    } else {
      matches.addAll(inner);
    }
    return found;
  }

  private boolean followEach(JsonParser parser, int at, Style style, List<String> matches)
      throws IOException {
    boolean found = false;
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      found |= follow(parser, at, style, matches);
    }
    return found;
  }
}

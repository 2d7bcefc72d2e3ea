package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A statement with its variables filled in, and the way back to what the user wrote. */
final class StatementText {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^\\s${}'\"`;]+)}");

  private final LineIndex script;
  private final String text;

  /** By offset in the text, the stretches that were copied or filled in. */
  private final NavigableMap<Integer, Stretch> stretches;

  private record Stretch(int scriptOffset, boolean copied) {}

  private StatementText(LineIndex script, String text, NavigableMap<Integer, Stretch> stretches) {
    this.script = script;
    this.text = text;
    this.stretches = stretches;
  }

  /** A text that has no variables. */
  static StatementText of(String text) {
    return new StatementText(
        new LineIndex(text), text, new TreeMap<>(Map.of(0, new Stretch(0, true))));
  }

  /** Fills in the variables. What they hold is not searched for more of them. */
  static StatementText fill(
      LineIndex script, ScriptSplitter.Piece piece, ScriptState state, int maxLength) {
    StringBuilder text = new StringBuilder();
    NavigableMap<Integer, Stretch> stretches = new TreeMap<>();
    stretches.put(0, new Stretch(piece.start(), true));
    int copied = piece.start();
    Matcher matcher = VARIABLE.matcher(script.text());
    for (int start : piece.variables()) {
      if (matcher.region(start, piece.end()).lookingAt()) {
        text.append(script.text(), copied, start);
        stretches.put(text.length(), new Stretch(start, false));
        text.append(
            SqlException.at(script.position(start), () -> state.variable(matcher.group(1))));
        copied = matcher.end();
        stretches.put(text.length(), new Stretch(copied, true));
        if (text.length() > maxLength) {
          throw new SqlException(
              script.position(start),
              "With its variables filled in, the script is longer than "
                  + Limits.SCRIPT_CHARACTERS
                  + " characters");
        }
      }
    }
    return new StatementText(
        script, text.append(script.text(), copied, piece.end()).toString(), stretches);
  }

  String text() {
    return text;
  }

  /** Where the user wrote the character at this offset, or the variable that gave it. */
  Position position(int offset) {
    Map.Entry<Integer, Stretch> entry = Objects.requireNonNull(stretches.floorEntry(offset));
    Stretch stretch = entry.getValue();
    return script.position(
        stretch.scriptOffset() + (stretch.copied() ? offset - entry.getKey() : 0));
  }
}

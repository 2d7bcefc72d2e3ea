package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Statement;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One statement of a script.
 *
 * @param text its SQL, with variables filled in. It may hold secrets.
 * @param state what the statements before it left
 */
public record ScriptStatement(
    String text, Position position, Statement statement, ScriptState state) {
  private static final int SUMMARY_LENGTH = 60;
  private static final Pattern CREATION =
      Pattern.compile(
          "(?i)(?:create|cache)\\s+(?:\\w+\\s+){0,4}?(?:table|view|database|schema)\\s+(?:if\\s+not\\s+exists\\s+)?(?:[\\w`]+\\.){0,2}`?(\\w+)");

  public int line() {
    return position.line();
  }

  /** Whether it is a query, whose rows {@code --output} can take. */
  public boolean isQuery() {
    return statement instanceof Statement.RunQuery;
  }

  /** Its first words, for progress and listings. They stop before any string or set value. */
  public String summary() {
    int end = 0;
    while (end < Math.min(text.length(), SUMMARY_LENGTH) && "'\"=".indexOf(text.charAt(end)) < 0) {
      end++;
    }
    return text.substring(0, end).replaceAll("\\s+", " ").strip()
        + (end < text.length() ? " ..." : "");
  }

  /**
   * The last part of the name that it defines. It is read from the text, which may be wrong further
   * on.
   */
  public Optional<String> createdName() {
    Matcher matcher = CREATION.matcher(text);
    return matcher.lookingAt() ? Optional.of(matcher.group(1)) : Optional.empty();
  }
}

package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Statement;

/**
 * One statement of a script.
 *
 * @param text its SQL, with variables filled in. It may hold secrets.
 * @param state what the statements before it left
 */
public record ScriptStatement(
    String text, Position position, Statement statement, ScriptState state) {
  private static final int SUMMARY_LENGTH = 60;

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
}

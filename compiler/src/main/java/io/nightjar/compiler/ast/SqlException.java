package io.nightjar.compiler.ast;

import io.nightjar.runtime.error.UserException;
import java.util.function.Supplier;

/** A fault in SQL text, shown with its line and column and a caret under the place. */
public class SqlException extends UserException {
  private static final long serialVersionUID = 1L;

  /** How many characters of a long line are shown on each side of the caret. */
  private static final int CONTEXT = 80;

  private final String reason;
  private final transient Position position;

  public SqlException(Position position, String reason) {
    super(position + ": " + reason + excerpt(position));
    this.reason = reason;
    this.position = position;
  }

  /** Refuses sound SQL that cannot be run here. */
  public static SqlException unsupported(Position position, String construct) {
    return new SqlException(position, construct + " is not supported");
  }

  /** Runs a step, giving this position to any fault of the user's that has none. */
  public static <T> T at(Position position, Supplier<T> step) {
    try {
      return step.get();
    } catch (SqlException placed) {
      throw placed;
    } catch (UserException unplaced) {
      SqlException placed = new SqlException(position, String.valueOf(unplaced.getMessage()));
      placed.initCause(unplaced);
      throw placed;
    }
  }

  /** The message without the position and the excerpt. */
  public String reason() {
    return reason;
  }

  public Position position() {
    return position;
  }

  private static String excerpt(Position position) {
    String[] lines = position.text().split("\r?\n", position.line() + 1);
    if (position.line() > lines.length) {
      return "";
    }
    int[] line = lines[position.line() - 1].replace('\t', ' ').codePoints().toArray();
    int caret = Math.min(position.column() - 1, line.length);
    int from = Math.max(0, caret - CONTEXT);
    int to = Math.min(line.length, caret + CONTEXT);
    String lead = from > 0 ? "  ..." : "  ";
    String shown = lead + new String(line, from, to - from) + (to < line.length ? "..." : "");
    return "\n" + shown + "\n" + " ".repeat(lead.length() + caret - from) + "^";
  }
}

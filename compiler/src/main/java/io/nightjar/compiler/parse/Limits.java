package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;

/** How much SQL is accepted. {@code docs/sql.md} states these. */
public final class Limits {
  /** The characters of a script, before and after its variables are filled in. */
  public static final int SCRIPT_CHARACTERS = 16 << 20;

  /** Parentheses, brackets, CASE expressions or types inside one another. */
  public static final int NESTING = 200;

  /** Arithmetic operators or joins that each take the result of the one before. */
  public static final int CHAIN = 2000;

  /** Views that read one another. */
  public static final int VIEW_NESTING = 100;

  private Limits() {}

  static SqlException tooDeep(Position position) {
    return new SqlException(
        position,
        "This is nested more than "
            + NESTING
            + " levels deep. Move a part of it into a view or a WITH clause");
  }
}

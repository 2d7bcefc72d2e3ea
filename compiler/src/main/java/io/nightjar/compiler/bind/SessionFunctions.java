package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Set;
import org.apache.hadoop.security.UserGroupInformation;

/** The functions that tell who runs a statement, and in which database. */
final class SessionFunctions {
  static final Set<String> NAMES =
      Set.of(
          "current_catalog",
          "current_database",
          "current_schema",
          "current_user",
          "session_user",
          "user");

  private SessionFunctions() {}

  static Expr.Literal value(Environment environment, String name) {
    return Expr.Literal.ofString(
        switch (name) {
          case "current_catalog" -> Environment.CATALOG;
          case "current_database", "current_schema" -> environment.currentDatabase();
          default -> user();
        });
  }

  private static String user() {
    try {
      return UserGroupInformation.getCurrentUser().getShortUserName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}

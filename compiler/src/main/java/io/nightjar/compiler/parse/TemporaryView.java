package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Statement;
import java.util.List;
import java.util.Locale;

/**
 * A view that lasts until the script ends.
 *
 * @param definition a {@link Statement.CreateView} or a {@link Statement.CreateFileView}
 * @param currentDatabase where its query's unqualified names are looked up
 * @param visible the temporary views that existed when it was made: only their names, and no later
 *     ones, hide tables from its query
 */
public record TemporaryView(
    Statement definition, String currentDatabase, Bindings<TemporaryView> visible) {
  /** How a name is spelled among the temporary views. */
  public static String key(List<String> name) {
    return String.join(".", name).toLowerCase(Locale.ROOT);
  }
}

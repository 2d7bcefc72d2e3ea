package io.nightjar.catalog;

import io.nightjar.runtime.error.UserException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Names a database, or a table or view in one. Names are in lower case and hold only letters,
 * digits and underscores, so they are safe in a path.
 *
 * @param table null for the database itself
 */
public record CatalogKey(String database, @Nullable String table) {
  public static final String DEFAULT_DATABASE = "default";
  public static final int MAX_NAME_LENGTH = 128;

  public CatalogKey {
    database = checked(database);
    table = table == null ? null : checked(table);
  }

  public static CatalogKey ofDatabase(String database) {
    return new CatalogKey(database, null);
  }

  public static boolean isValidName(String name) {
    return !name.isEmpty()
        && name.length() <= MAX_NAME_LENGTH
        && name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
  }

  private static String checked(String name) {
    if (!isValidName(name)) {
      throw new UserException(
          "`"
              + name
              + "` cannot name a table or database: use up to "
              + MAX_NAME_LENGTH
              + " letters, digits and underscores");
    }
    return name.toLowerCase(Locale.ROOT);
  }

  /** The last part of the name. */
  public String name() {
    return table == null ? database : table;
  }

  @Override
  public String toString() {
    return table == null ? database : database + "." + table;
  }
}

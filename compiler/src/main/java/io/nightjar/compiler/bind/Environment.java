package io.nightjar.compiler.bind;

import io.nightjar.catalog.TableSnapshot;
import io.nightjar.compiler.ast.Query;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the names in a query can refer to. */
public interface Environment {
  /** The name that Spark gives its one catalog. */
  String CATALOG = "spark_catalog";

  Session session();

  /**
   * The table, view or files of this name, if there are any.
   *
   * @throws UserException if the name can be told to be wrong in a more helpful way
   */
  Optional<Entry> relation(List<String> name);

  /** The last parts of the names that one which was not found might be a misspelling of. */
  Collection<String> relationNames(List<String> name);

  /** The value of {@code :name}. */
  Optional<Expr.Literal> parameter(String name);

  /** The value of {@code current_database()}. */
  String currentDatabase();

  /** Something with a name that gives rows. */
  sealed interface Entry {
    /** The full name, any ending of which qualifies a column. */
    List<String> name();
  }

  /**
   * A table, or files queried in place.
   *
   * @param charLengths the length of each CHAR column, by its name
   */
  record TableEntry(List<String> name, TableSnapshot snapshot, Map<String, Integer> charLengths)
      implements Entry {
    public TableEntry(List<String> name, TableSnapshot snapshot) {
      this(name, snapshot, Map.of());
    }
  }

  /**
   * A view.
   *
   * @param columns the names that it gives its query's columns, or none
   * @param environment where its query's names are looked up
   */
  record ViewEntry(List<String> name, Query query, List<String> columns, Environment environment)
      implements Entry {}
}

package io.nightjar.catalog;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A stored query.
 *
 * @param sql the query, with variables filled in
 * @param queryColumns what the query called each of the view's columns when the view was made
 * @param currentDatabase where the query's unqualified names are looked up
 */
public record ViewDefinition(
    CatalogKey key,
    List<ColumnDefinition> columns,
    String sql,
    List<String> queryColumns,
    String currentDatabase,
    Map<String, String> properties)
    implements Definition {
  public ViewDefinition {
    columns = List.copyOf(columns);
    queryColumns = List.copyOf(queryColumns);
    properties = Collections.unmodifiableMap(new TreeMap<>(properties));
  }
}

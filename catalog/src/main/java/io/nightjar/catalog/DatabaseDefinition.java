package io.nightjar.catalog;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** A database. Its location is the directory in which its managed tables are made. */
public record DatabaseDefinition(CatalogKey key, String location, Map<String, String> properties)
    implements Definition {
  public DatabaseDefinition {
    properties = Collections.unmodifiableMap(new TreeMap<>(properties));
  }
}

package io.nightjar.catalog;

import java.util.Map;

/** What the catalog holds under one key. {@link DefinitionFiles} gives its stored form. */
public sealed interface Definition permits DatabaseDefinition, TableDefinition, ViewDefinition {
  /** The property that holds a definition's comment. */
  String COMMENT = "comment";

  CatalogKey key();

  Map<String, String> properties();
}

package io.nightjar.catalog;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The definitions that a statement can see. The default database exists without being stored. */
public interface Catalog {
  /** Nothing but the default database. */
  Catalog EMPTY =
      new Catalog() {
        @Override
        public Optional<Definition> find(CatalogKey key) {
          return Optional.empty();
        }

        @Override
        public List<String> databases() {
          return List.of();
        }

        @Override
        public List<String> tables(String database) {
          return List.of();
        }
      };

  Optional<Definition> find(CatalogKey key) throws IOException;

  /** The names of the stored databases, in any order. */
  List<String> databases() throws IOException;

  /** The names of a database's tables and views, in any order; none if it is not stored. */
  List<String> tables(String database) throws IOException;
}

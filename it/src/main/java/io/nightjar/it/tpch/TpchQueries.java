package io.nightjar.it.tpch;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import io.nightjar.it.peer.DuckDb;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The TPC-H queries, as the data generator's jar has them. */
public final class TpchQueries {
  public static final int COUNT = 22;

  private TpchQueries() {}

  public static String text(int number) throws IOException {
    return Resources.toString(
            Resources.getResource(TpchTable.class, "queries/q" + number + ".sql"),
            StandardCharsets.UTF_8)
        // Spark's dialect has no typed literal for decimals.
        .replaceAll("decimal '([0-9.]+)'", "$1")
        // A lasting view may not read temporary ones.
        .replace("REPLACE VIEW", "REPLACE TEMPORARY VIEW");
  }

  /** DuckDB's answer to a query, as lines of JSON. */
  public static List<String> duckDbRows(TpchData data, String query) throws SQLException {
    try (Connection connection = DuckDb.connect()) {
      return DuckDb.query(connection, String.join(";\n", data.withDuckDbViews(List.of(query))))
          .stream()
          .map(JsonNode::toString)
          .toList();
    }
  }
}

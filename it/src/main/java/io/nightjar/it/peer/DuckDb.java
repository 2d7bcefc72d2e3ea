package io.nightjar.it.peer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** DuckDB in this process: the reference for TPC-H's rows, and the writer of its files. */
public final class DuckDb {
  private DuckDb() {}

  /** Runs a {@link PeerScript} as a process of its own, for the benchmark. */
  public static void main(String[] arguments) throws IOException, SQLException {
    try (Connection connection = connect()) {
      for (String statement : PeerScript.read(Path.of(arguments[0])).statements()) {
        query(connection, statement).forEach(System.out::println);
        System.out.println();
      }
    }
  }

  /** An empty database in memory, which fetches no extensions. */
  public static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    return DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  /** The rows of a statement, as Nightjar's {@code json} format has them. */
  public static List<JsonNode> query(Connection connection, String sql) throws SQLException {
    List<JsonNode> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement()) {
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          rows.add(row(result));
        }
      }
    }
    return rows;
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static JsonNode row(ResultSet result) throws SQLException {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
      String name = result.getMetaData().getColumnLabel(column);
      Object value = result.getObject(column);
      if (value instanceof Number) {
        row.put(name, new BigDecimal(value.toString()));
      } else {
        row.put(name, value == null ? null : value.toString());
      }
    }
    return row;
  }
}

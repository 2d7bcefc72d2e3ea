package io.nightjar.it.benchmark;

import io.nightjar.it.peer.Spark;
import io.nightjar.it.tpch.TpchData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sets of workloads. */
enum Suite {
  /** The TPC-H queries as one script. */
  TPCH,
  /** One join query, and a query that reads nothing: mostly start-up. */
  COLD,
  /** Conversions between formats, and queries that write about as much as they read. */
  ETL,
  /** Nightjar alone: large join graphs, wrong statistics and a skewed key. */
  OPTIMIZER;

  private static final int COLD_QUERY = 3;

  /** The workloads, after generating the data that they read. */
  List<Workload> prepare(TpchData data, Spark spark, List<Integer> queries)
      throws IOException, SQLException {
    data.generate();
    if (this == ETL) {
      data.generateText();
    }
    List<String> one = List.of("SELECT 1");
    return switch (this) {
      case TPCH -> List.of(tpch("TPC-H script", data, spark, queries));
      case COLD ->
          List.of(
              tpch("cold Q3", data, spark, List.of(COLD_QUERY)),
              new Workload("cold SELECT 1", one, one, List.of(), null));
      case OPTIMIZER -> OptimizerWorkloads.of(tpch("TPC-H script", data, spark, queries));
      case ETL ->
          List.of(
              etl("csv-to-parquet", data, "contents"),
              // Without an extension, DuckDB neither writes Avro nor can check it.
              new Workload("json-to-avro", resource("json-to-avro"), List.of(), List.of(), null),
              etl("dedupe-by-window", data, "contents"),
              etl("full-sort", data, "order"),
              etl("distinct-counts", data, null),
              etl("functions", data, "contents"));
    };
  }

  private static Workload tpch(String name, TpchData data, Spark spark, List<Integer> numbers)
      throws IOException {
    List<String> queries = new ArrayList<>();
    for (int number : numbers) {
      queries.add(spark.tpchQuery(number));
    }
    return new Workload(
        name,
        data.withViews(queries),
        data.withDuckDbViews(queries),
        numbers.size() > 1 ? numbers.stream().map(number -> "Q" + number).toList() : List.of(),
        null);
  }

  private static Workload etl(String name, TpchData data, @Nullable String check)
      throws IOException {
    return new Workload(
        name,
        data.withViews(resource(name)),
        data.withDuckDbViews(resource(name + ".duckdb")),
        List.of(),
        check == null ? null : resource(check + ".check").get(0));
  }

  private static List<String> resource(String name) throws IOException {
    try (InputStream input =
        Objects.requireNonNull(Suite.class.getResourceAsStream("/etl/" + name + ".sql"))) {
      return List.of(new String(input.readAllBytes(), StandardCharsets.UTF_8).split(";\n"));
    }
  }
}

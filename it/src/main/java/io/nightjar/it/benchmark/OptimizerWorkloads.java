package io.nightjar.it.benchmark;

import static java.util.Objects.requireNonNull;

import io.trino.tpch.TpchTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Scripts that strain the optimizer, each after the plain one that it is to be compared with. */
final class OptimizerWorkloads {
  private static final int KEY_COLUMNS = 22;
  private static final int ARM_LENGTH = 5;
  private static final double ERROR = 1000;
  private static final Map<String, Integer> ROWS_AT_SCALE_1 =
      Map.of(
          "lineitem",
          6_000_000,
          "orders",
          1_500_000,
          "partsupp",
          800_000,
          "part",
          200_000,
          "customer",
          150_000,
          "supplier",
          10_000,
          "nation",
          25,
          "region",
          5);
  private static final Pattern VIEW =
      Pattern.compile("CREATE TEMPORARY VIEW (\\w+) AS SELECT \\* FROM parquet\\.`(.*)`");

  private OptimizerWorkloads() {}

  static List<Workload> of(Workload tpch) {
    IntFunction<String> link = table -> "t%d.k1 = t%d.k0".formatted(table - 1, table);
    Map<String, String> joins = new LinkedHashMap<>();
    joins.put("2 tables", join(2, link));
    joins.put("chain of 300", join(300, link));
    joins.put(
        "snowflake of 36",
        join(
            36,
            table ->
                table % ARM_LENGTH == 1 ? spoke(table / ARM_LENGTH, table) : link.apply(table)));
    joins.put("star of 22", join(22, table -> spoke(table, table)));
    joins.put("clique of 16", join(16, table -> spoke(0, table)));
    joins.put("chain of 1000", join(1000, link));
    String table =
        IntStream.range(0, KEY_COLUMNS)
            .mapToObj(column -> "id AS k" + column)
            .collect(Collectors.joining(", ", "CREATE TABLE t AS SELECT ", " FROM range(100)"));

    List<Workload> workloads = new ArrayList<>();
    joins.forEach(
        (name, query) ->
            workloads.add(script("explain " + name, List.of(table, "EXPLAIN " + query))));
    joins.forEach((name, query) -> workloads.add(script("run " + name, List.of(table, query))));
    workloads.add(script("TPC-H, true row counts", tpch.statements()));
    for (int seed = 1; seed <= 2; seed++) {
      workloads.add(script("TPC-H, false row counts " + seed, falsified(tpch.statements(), seed)));
    }
    workloads.add(script("shuffle join, even keys", shuffleJoin("id % 4000000")));
    workloads.add(
        script("shuffle join, half on one key", shuffleJoin("if(id % 2 = 0, 7, id % 4000000)")));
    return workloads;
  }

  private static String join(int tables, IntFunction<String> condition) {
    return "SELECT count(*) FROM "
        + IntStream.range(0, tables)
            .mapToObj(table -> "t t" + table)
            .collect(Collectors.joining(", "))
        + " WHERE "
        + IntStream.range(1, tables).mapToObj(condition).collect(Collectors.joining(" AND "));
  }

  private static String spoke(int hubColumn, int table) {
    return "t0.k%d = t%d.k0".formatted(hubColumn, table);
  }

  /**
   * Tables in turn claim a thousand times their rows and a thousandth; the seed says which start.
   */
  private static List<String> falsified(List<String> statements, int seed) {
    List<String> names = TpchTable.getTables().stream().map(TpchTable::getTableName).toList();
    return statements.stream()
        .map(
            statement ->
                VIEW.matcher(statement)
                    .replaceFirst(
                        view -> {
                          String name = view.group(1);
                          double factor = (names.indexOf(name) + seed) % 2 == 0 ? ERROR : 1 / ERROR;
                          long rows =
                              (long) Math.ceil(requireNonNull(ROWS_AT_SCALE_1.get(name)) * factor);
                          return "CREATE TABLE $1 USING parquet LOCATION '$2' TBLPROPERTIES ('numRows' = '"
                              + rows
                              + "')";
                        }))
        .toList();
  }

  private static List<String> shuffleJoin(String key) {
    return List.of(
        "CREATE TABLE facts AS SELECT " + key + " AS k, id AS v FROM range(40000000)",
        "CREATE TABLE labels AS SELECT id AS k, id % 1000 AS label FROM range(4000000)",
        "SELECT /*+ SHUFFLE_HASH(l) */ count(*), sum(v), sum(label) FROM facts f JOIN labels l ON f.k = l.k");
  }

  private static Workload script(String name, List<String> statements) {
    return new Workload(name, statements, List.of(), List.of(), null);
  }
}

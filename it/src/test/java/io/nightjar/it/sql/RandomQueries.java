package io.nightjar.it.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes random queries over small tables with NULLs and repeated keys, in the SQL that Nightjar
 * and DuckDB read alike: joins of every kind, correlated subqueries, groups, windows and set
 * operations.
 */
final class RandomQueries {
  private static final int TABLES = 5;
  private static final List<String> JOINS =
      List.of(
          "JOIN",
          "JOIN",
          "JOIN",
          "LEFT JOIN",
          "LEFT JOIN",
          "RIGHT JOIN",
          "FULL JOIN",
          "SEMI JOIN",
          "ANTI JOIN");
  private static final List<String> COMPARISONS =
      List.of("=", "=", "=", "<", "<>", ">=", "IS NOT DISTINCT FROM");

  private record From(String sql, List<String> columns) {}

  private final Random random;
  private int aliases;

  RandomQueries(long seed) {
    random = new Random(seed);
  }

  /** Statements that make the tables {@code t0}, {@code t1}, ... with columns a, b and c. */
  List<String> tables() {
    List<String> statements = new ArrayList<>();
    for (int table = 0; table < TABLES; table++) {
      String rows =
          several(3 + random.nextInt(6), ", ", () -> "(" + several(3, ", ", this::cell) + ")");
      statements.add(
          "CREATE TEMPORARY VIEW t%d AS SELECT * FROM (VALUES %s) v(a, b, c)"
              .formatted(table, rows));
    }
    return statements;
  }

  /** A query whose rows start with a label. */
  String query(int label) {
    From from = from(1 + random.nextInt(5), 1);
    String where = chance(60) ? " WHERE " + condition(from.columns(), from.columns(), 2) : "";
    String last = chance(25) ? subqueryValue(from.columns()) : value(from.columns());
    return "SELECT %d AS label, %s AS x, %s AS y, %s AS z FROM %s%s"
        .formatted(label, pick(from.columns()), value(from.columns()), last, from.sql(), where);
  }

  private From from(int tables, int depth) {
    if (tables == 1) {
      String alias = "r" + aliases++;
      String source =
          depth > 0 && chance(30) ? "(" + derived(depth - 1) + ")" : "t" + random.nextInt(TABLES);
      return new From(source + " " + alias, List.of(alias + ".a", alias + ".b", alias + ".c"));
    }
    int onRight = chance(70) ? 1 : 1 + random.nextInt(tables - 1);
    From left = from(tables - onRight, depth);
    From right = from(onRight, depth);
    String kind = pick(JOINS);
    List<String> both = Stream.concat(left.columns().stream(), right.columns().stream()).toList();
    String on =
        value(left.columns())
            + (chance(85) ? " = " : " " + pick(COMPARISONS) + " ")
            + value(right.columns());
    if (chance(30)) {
      on += (chance(85) ? " AND " : " OR ") + condition(both, both, 0);
    }
    return new From(
        "%s %s %s ON %s"
            .formatted(left.sql(), kind, onRight > 1 ? "(" + right.sql() + ")" : right.sql(), on),
        kind.startsWith("SEMI") || kind.startsWith("ANTI") ? left.columns() : both);
  }

  private String derived(int depth) {
    From from = from(1 + random.nextInt(2), depth);
    List<String> columns = from.columns();
    String source = from.sql() + (chance(30) ? " WHERE " + condition(columns, columns, 1) : "");
    String plain =
        "%s AS a, %s AS b, %s AS c FROM %s"
            .formatted(value(columns), value(columns), value(columns), source);
    String key = pick(columns);
    return switch (random.nextInt(7)) {
      case 0, 1 ->
          "SELECT %s AS a, %s AS b, %s AS c FROM %s GROUP BY %s%s"
              .formatted(
                  key,
                  aggregate(columns),
                  aggregate(columns),
                  source,
                  chance(20) ? "ROLLUP (" + key + ")" : key,
                  chance(20) ? " HAVING count(*) > 1" : "");
      case 2 -> "SELECT DISTINCT " + plain;
      case 3 ->
          "SELECT %s %s SELECT * FROM t%d"
              .formatted(
                  plain,
                  pick(
                      List.of(
                          "UNION",
                          "UNION ALL",
                          "UNION ALL",
                          "INTERSECT",
                          "EXCEPT",
                          "INTERSECT ALL",
                          "EXCEPT ALL")),
                  random.nextInt(TABLES));
      case 4 ->
          "SELECT %s AS a, %s AS b, %s OVER (PARTITION BY %s ORDER BY %s NULLS FIRST) AS c FROM %s"
              .formatted(
                  key,
                  pick(columns),
                  chance(50) ? "rank()" : "sum(" + pick(columns) + ")",
                  chance(70) ? key : pick(columns),
                  pick(columns),
                  source);
      case 5 ->
          "SELECT %s ORDER BY 1 NULLS FIRST, 2 DESC NULLS LAST, 3 NULLS LAST LIMIT %d OFFSET %d"
              .formatted(plain, random.nextInt(6), random.nextInt(2));
      default -> "SELECT " + plain;
    };
  }

  private String condition(List<String> own, List<String> visible, int depth) {
    return switch (random.nextInt(depth > 0 ? 12 : 7)) {
      case 0 -> value(own) + (chance(50) ? " IS NULL" : " IS NOT NULL");
      case 1 -> "%s %sIN (%s, %s)".formatted(value(own), not(), cell(), random.nextInt(4));
      case 2 ->
          "%s(%s OR %s)"
              .formatted(not(), condition(own, visible, depth), condition(own, visible, 0));
      case 3 -> "(%s AND %s)".formatted(condition(own, visible, depth), condition(own, visible, 0));
      case 4 -> "(%s %s %d)".formatted(value(own), pick(COMPARISONS), random.nextInt(4));
      case 5, 6 -> "(%s %s %s)".formatted(value(own), pick(COMPARISONS), value(visible));
      case 7, 8 -> "%sEXISTS (%s)".formatted(not(), subquery(visible, depth, false));
      case 9, 10 -> "%s %sIN (%s)".formatted(value(own), not(), subquery(visible, depth, false));
      default ->
          "(%s %s (%s))".formatted(value(own), pick(COMPARISONS), subquery(visible, depth, true));
    };
  }

  private String subqueryValue(List<String> columns) {
    // Where the standard makes IN of a subquery NULL, Spark makes it false, and so does Nightjar.
    return chance(50)
        ? "(" + subquery(columns, 2, true) + ")"
        : "EXISTS (" + subquery(columns, 2, false) + ")";
  }

  private String subquery(List<String> outer, int depth, boolean oneRow) {
    From from = from(chance(80) ? 1 : 2, depth - 1);
    List<String> own = from.columns();
    List<String> conditions = new ArrayList<>();
    if (chance(75)) {
      conditions.add("(%s %s %s)".formatted(value(own), pick(COMPARISONS), value(outer)));
    }
    if (chance(40)) {
      conditions.add(
          condition(own, Stream.concat(own.stream(), outer.stream()).toList(), depth - 1));
    }
    String source =
        from.sql() + (conditions.isEmpty() ? "" : " WHERE " + String.join(" AND ", conditions));
    return switch (random.nextInt(oneRow ? 5 : 12)) {
      case 0, 1, 2 -> "SELECT %s FROM %s".formatted(aggregate(own), source);
      case 3 -> "SELECT %s FROM %s HAVING count(*) < 2".formatted(aggregate(own), source);
      case 4 -> "SELECT %s FROM %s ORDER BY 1 NULLS LAST LIMIT 1".formatted(value(own), source);
      case 5 -> "SELECT %s FROM %s GROUP BY %s".formatted(aggregate(own), source, pick(own));
      case 6 -> "SELECT %s + %s FROM %s".formatted(pick(own), pick(outer), source);
      case 7 -> "SELECT %s FROM %s UNION ALL SELECT %s".formatted(value(own), source, pick(outer));
      default -> "SELECT %s FROM %s".formatted(value(own), source);
    };
  }

  private String aggregate(List<String> columns) {
    String call =
        pick(
            List.of(
                "count(*)",
                "count(%s)",
                "sum(%s)",
                "min(%s)",
                "max(%s)",
                "count(DISTINCT %s)",
                "sum(DISTINCT %s)"));
    return call.replace("%s", value(columns))
        + (chance(15) ? " FILTER (WHERE " + condition(columns, columns, 0) + ")" : "");
  }

  private String value(List<String> columns) {
    return switch (random.nextInt(16)) {
      case 0 -> "(%s + %s)".formatted(pick(columns), pick(columns));
      case 1 -> "coalesce(%s, %d)".formatted(pick(columns), random.nextInt(4));
      default -> pick(columns);
    };
  }

  private String cell() {
    return chance(15) ? "CAST(NULL AS INT)" : Integer.toString(random.nextInt(4));
  }

  private String not() {
    return chance(40) ? "NOT " : "";
  }

  private static String several(int count, String separator, Supplier<String> item) {
    return Stream.generate(item).limit(count).collect(Collectors.joining(separator));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private boolean chance(int percent) {
    return random.nextInt(100) < percent;
  }
}

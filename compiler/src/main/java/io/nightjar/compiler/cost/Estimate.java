package io.nightjar.compiler.cost;

import io.nightjar.compiler.algebra.Relations;
import io.nightjar.runtime.statistics.Distribution;
import io.nightjar.runtime.type.DataType;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** What a relation is expected to hold. */
public record Estimate(double rows, List<Column> columns) {
  private static final double MAX_ROWS = 1e30;

  /**
   * One column.
   *
   * @param distinct how many values its rows are drawn from; a filter on another column leaves that
   *     as it is, so it may exceed the rows
   * @param min NaN, like the maximum, where it is unknown
   * @param tableRows the rows of the table that it comes from
   * @param roles its places in that table's declared keys
   */
  public record Column(
      double distinct,
      double nullFraction,
      double min,
      double max,
      double bytes,
      double tableRows,
      Spread spread,
      List<Keys.Role> roles) {
    public Column {
      distinct = Math.max(1, distinct);
    }

    Column(
        double distinct,
        double nullFraction,
        double min,
        double max,
        double bytes,
        double tableRows) {
      this(distinct, nullFraction, min, max, bytes, tableRows, Spread.UNKNOWN, List.of());
    }

    static Column unknown(DataType type, double rows) {
      double bytes =
          switch (type.storage()) {
            case LONG, DOUBLE -> 8;
            case WIDE -> 16;
            case BYTES -> 28;
            case ARRAY, STRUCT -> 80;
          };
      return new Column(
          type.equals(DataType.BOOLEAN) ? 2 : rows, 0, Double.NaN, Double.NaN, bytes, rows);
    }

    /** Its most frequent values. To ask may read a sample of files. */
    public List<Distribution.Frequent> frequent() {
      return spread.onDemand().frequent();
    }

    Column withDistinct(double newDistinct) {
      return new Column(newDistinct, nullFraction, min, max, bytes, tableRows, spread, roles);
    }

    Column withNullFraction(double fraction) {
      return new Column(distinct, fraction, min, max, bytes, tableRows, spread, roles);
    }

    Column withRange(double newMin, double newMax) {
      return new Column(distinct, nullFraction, newMin, newMax, bytes, tableRows, spread, roles);
    }

    Column withSize(double newBytes, double newTableRows) {
      return new Column(distinct, nullFraction, min, max, newBytes, newTableRows, spread, roles);
    }

    Column withSpread(Spread newSpread) {
      return new Column(distinct, nullFraction, min, max, bytes, tableRows, newSpread, roles);
    }

    Column withRoles(List<Keys.Role> newRoles) {
      return new Column(distinct, nullFraction, min, max, bytes, tableRows, spread, newRoles);
    }

    /** The column in rows that were chosen by its value, which no NULL passes. */
    Column narrowed(UnaryOperator<Distribution> choice) {
      return withNullFraction(0).withSpread(spread.map(choice));
    }

    Column atMost(double values) {
      return withDistinct(Math.min(distinct, values));
    }
  }

  public Estimate {
    rows = Math.min(MAX_ROWS, Math.max(1, rows));
  }

  public Column column(int index) {
    return columns.get(index);
  }

  /** The bytes of one row in memory. */
  public double width() {
    double width = 1;
    for (Column column : columns) {
      width += column.bytes();
    }
    return width;
  }

  /** The {@link #width} of a row of so many BIGINTs. */
  public static double widthOfLongs(int columns) {
    return new Estimate(1, Collections.nCopies(columns, Column.unknown(DataType.BIGINT, 1)))
        .width();
  }

  public double bytes() {
    return rows * width();
  }

  /** How many combinations of values some columns have. */
  public double groups(List<Integer> keys) {
    double combinations = 1;
    // Columns of one table have no more combinations than it has rows.
    Map<Double, Double> byTable = new TreeMap<>();
    keys.forEach(
        key -> byTable.merge(column(key).tableRows(), column(key).distinct(), (a, b) -> a * b));
    for (Map.Entry<Double, Double> table : byTable.entrySet()) {
      combinations *= Math.max(1, Math.min(table.getKey(), table.getValue()));
    }
    combinations = Math.min(combinations, MAX_ROWS);
    return Math.max(1, -combinations * Math.expm1(-rows / combinations));
  }

  Estimate withRows(double newRows) {
    return new Estimate(newRows, columns);
  }

  /** The columns of this relation, then those of another. */
  Estimate beside(Estimate other, double newRows) {
    return new Estimate(newRows, Relations.concat(columns, other.columns));
  }
}

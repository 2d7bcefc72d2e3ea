package io.nightjar.it.golden;

import io.nightjar.compiler.ast.SqlException;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.type.Field;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** How Nightjar's answer to one statement compares with Spark's. */
record Verdict(Kind kind, String detail) {
  /** Sums of doubles depend on their order. */
  private static final double TOLERANCE = 1e-12;

  private static final Pattern DOUBLE = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?");
  private static final int LINES_SHOWN = 12;

  enum Kind {
    /** The same types and rows, or an error from both. */
    AGREES,
    /** Nightjar gives an error where Spark has rows. */
    REFUSED,
    /** Nightjar runs what Spark will not. */
    ACCEPTED,
    /** A difference that is listed with its reason. */
    LISTED,
    DIFFERENT,
    /** A bug's exception. */
    CRASHED
  }

  static Verdict ofError(GoldenFile.Entry expected, UserException error) {
    String reason = error instanceof SqlException placed ? placed.reason() : error.getMessage();
    return new Verdict(expected.failed() ? Kind.AGREES : Kind.REFUSED, reason);
  }

  static Verdict ofAnswer(GoldenFile.Entry expected, Sandbox.Answer answer) {
    List<String> rows =
        GoldenFile.lines(
            String.join("\n", answer.ordered() ? answer.rows() : sorted(answer.rows())));
    if (expected.failed()) {
      return new Verdict(
          expected.refused() ? Kind.ACCEPTED : Kind.DIFFERENT, difference(rows, expected.output()));
    }
    String schema = HiveText.schema(answer.fields());
    if (!hasTypes(expected.schema(), answer.fields())) {
      return new Verdict(Kind.DIFFERENT, difference(List.of(schema), List.of(expected.schema())));
    }
    boolean floating = schema.contains("double") || schema.contains("float");
    boolean same =
        sameRows(rows, expected.output(), floating)
            || (!answer.ordered() && sameRows(sorted(rows), sorted(expected.output()), floating));
    if (!same) {
      return new Verdict(Kind.DIFFERENT, difference(rows, expected.output()));
    }
    return new Verdict(
        Kind.AGREES,
        schema.equals(expected.schema())
            ? ""
            : "names " + difference(List.of(schema), List.of(expected.schema())));
  }

  /** Names can hold any character, so the types are looked for in order. */
  private static boolean hasTypes(String schema, List<Field> fields) {
    int from = 0;
    for (int i = 0; i < fields.size() - 1; i++) {
      from = schema.indexOf(":" + HiveText.type(fields.get(i).type()) + ",", from) + 1;
      if (from == 0) {
        return false;
      }
    }
    return schema
        .substring(from)
        .endsWith(":" + HiveText.type(fields.get(fields.size() - 1).type()) + ">");
  }

  private static boolean sameRows(List<String> rows, List<String> expected, boolean floating) {
    return rows.size() == expected.size()
        && IntStream.range(0, rows.size())
            .allMatch(
                i ->
                    rows.get(i).equals(expected.get(i))
                        || (floating && near(rows.get(i), expected.get(i))));
  }

  private static boolean near(String row, String expected) {
    double[] left = doubles(row);
    double[] right = doubles(expected);
    return DOUBLE.matcher(row).replaceAll("\0").equals(DOUBLE.matcher(expected).replaceAll("\0"))
        && IntStream.range(0, left.length)
            .allMatch(i -> Math.abs(left[i] - right[i]) <= TOLERANCE * Math.abs(right[i]));
  }

  private static double[] doubles(String row) {
    return DOUBLE
        .matcher(row)
        .results()
        .mapToDouble(found -> Double.parseDouble(found.group()))
        .toArray();
  }

  private static List<String> sorted(List<String> rows) {
    return rows.stream().sorted().toList();
  }

  private static String difference(List<String> actual, List<String> expected) {
    return "Nightjar: " + shown(actual) + "\nSpark:    " + shown(expected);
  }

  private static String shown(List<String> lines) {
    return lines.size() + " " + lines.subList(0, Math.min(lines.size(), LINES_SHOWN));
  }
}

package io.nightjar.it.peer;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Compares rows that are lines of JSON, objects or arrays, by their values in column order.
 * Integers, and decimals with more digits than a double has, must be equal.
 *
 * @param relative by what share of their size other numbers may differ
 * @param absolute by how much they may differ besides
 */
public record RowMatcher(double relative, double absolute) {
  /** For Spark's rows: only a sum of doubles, which depends on its order, may be a little off. */
  public static final RowMatcher STRICT = new RowMatcher(1e-13, 0);

  /** For DuckDB's rows: it divides decimals as doubles, where Spark rounds to six places. */
  public static final RowMatcher ROUNDED = new RowMatcher(1e-13, 1e-6);

  private static final int DOUBLE_DIGITS = 17;
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  /** The first difference between two lists of rows, in words. */
  public Optional<String> difference(List<String> actual, List<String> expected) {
    for (int row = 0; row < Math.min(actual.size(), expected.size()); row++) {
      if (!matches(actual.get(row), expected.get(row))) {
        return Optional.of(
            "row %d is %s, not %s"
                .formatted(row + 1, values(actual.get(row)), values(expected.get(row))));
      }
    }
    return actual.size() == expected.size()
        ? Optional.empty()
        : Optional.of("%d rows, not %d".formatted(actual.size(), expected.size()));
  }

  /** The first difference between two lists of rows whose order does not count. */
  public Optional<String> differenceInAnyOrder(List<String> actual, List<String> expected) {
    List<String> surplus = new ArrayList<>(actual);
    for (String row : expected) {
      Optional<String> found = surplus.stream().filter(other -> matches(other, row)).findFirst();
      if (found.isEmpty()) {
        return Optional.of("row " + row + " is not among " + surplus);
      }
      surplus.remove(found.get());
    }
    return surplus.stream().findFirst().map(row -> "row " + row + " is one too many");
  }

  /** A row's values. They are read one by one, since two columns may have the same name. */
  public static JsonNode values(String row) {
    ArrayNode values = JSON.createArrayNode();
    try (JsonParser parser = JSON.createParser(row)) {
      parser.nextToken();
      for (JsonToken token = parser.nextValue(); !token.isStructEnd(); token = parser.nextValue()) {
        values.add(JSON.<JsonNode>readTree(parser));
      }
    } catch (IOException e) {
      throw new IllegalArgumentException("not a row of JSON: " + row, e);
    }
    return values;
  }

  private boolean matches(String actual, String expected) {
    return values(actual).equals((left, right) -> same(left, right) ? 0 : 1, values(expected));
  }

  private boolean same(JsonNode left, JsonNode right) {
    if (!left.isNumber() || !right.isNumber()) {
      return left.equals(right);
    }
    if ((left.isIntegralNumber() && right.isIntegralNumber())
        || Math.min(left.decimalValue().precision(), right.decimalValue().precision())
            > DOUBLE_DIGITS) {
      return left.decimalValue().compareTo(right.decimalValue()) == 0;
    }
    return Math.abs(left.doubleValue() - right.doubleValue())
        <= absolute + relative * Math.abs(right.doubleValue());
  }
}

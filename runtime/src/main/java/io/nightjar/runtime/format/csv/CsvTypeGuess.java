package io.nightjar.runtime.format.csv;

import io.nightjar.runtime.format.text.DateTimeOptions;
import io.nightjar.runtime.format.text.ValueParser;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the first type, in Spark's order, that holds every value of a CSV column. */
final class CsvTypeGuess {
  private static final DataType LONG_INTEGER = DataType.decimal(DataType.MAX_PRECISION, 0);
  private static final int DATE_LENGTH = "yyyy-MM-dd".length();

  private final DateTimeOptions dateTimes;
  private final Map<DataType, ValueParser> candidates = new LinkedHashMap<>();
  private int longestInteger;
  private boolean seen;

  CsvTypeGuess(DateTimeOptions dateTimes, boolean prefersDate) {
    this.dateTimes = dateTimes;
    for (DataType type :
        List.of(
            DataType.INT,
            DataType.BIGINT,
            LONG_INTEGER,
            DataType.DOUBLE,
            DataType.DATE,
            DataType.TIMESTAMP,
            DataType.BOOLEAN)) {
      if (prefersDate || !type.equals(DataType.DATE)) {
        candidates.put(type, new ValueParser(type, dateTimes));
      }
    }
  }

  void add(BytesVector values) {
    candidates
        .entrySet()
        .removeIf(
            candidate -> {
              for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)
                    && !holds(candidate.getKey(), candidate.getValue(), values.bytes(row))) {
                  return true;
                }
              }
              return false;
            });
  }

  /**
   * Parsers take more than a guess should: they round, cut times off and read a lone year as a
   * date.
   */
  private boolean holds(DataType type, ValueParser parser, Bytes value) {
    seen = true;
    boolean patterned = dateTimes.patterns().containsKey(type.kind());
    boolean plausible =
        switch (type.kind()) {
          case DECIMAL -> isInteger(value);
          case DATE -> patterned || value.length() == DATE_LENGTH;
          case TIMESTAMP -> patterned || value.length() >= DATE_LENGTH;
          case BOOLEAN -> value.length() >= "true".length();
          default -> true;
        };
    return plausible && parser.parse(value.data(), value.start(), value.end()) != null;
  }

  private boolean isInteger(Bytes value) {
    int digits = 0;
    for (int at = value.start(); at < value.end(); at++) {
      byte character = value.data()[at];
      if (character >= '0' && character <= '9') {
        digits++;
      } else if (character != '-' && character != '+') {
        return false;
      }
    }
    longestInteger = Math.min(DataType.MAX_PRECISION, Math.max(longestInteger, digits));
    return true;
  }

  DataType type() {
    DataType type =
        seen ? candidates.keySet().stream().findFirst().orElse(DataType.STRING) : DataType.STRING;
    return type.equals(LONG_INTEGER) ? DataType.decimal(longestInteger, 0) : type;
  }
}

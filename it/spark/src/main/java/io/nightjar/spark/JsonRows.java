package io.nightjar.spark;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.StringJoiner;
import org.apache.spark.sql.Row;
import scala.jdk.javaapi.CollectionConverters;

/** Spark's values as Nightjar's {@code json} format prints them. */
final class JsonRows {
  private JsonRows() {}

  static String format(Object value) {
    if (value instanceof Row row) {
      StringJoiner fields = new StringJoiner(",", "{", "}");
      for (int index = 0; index < row.size(); index++) {
        fields.add(quote(row.schema().apply(index).name()) + ":" + format(row.get(index)));
      }
      return fields.toString();
    }
    if (value instanceof scala.collection.Map<?, ?> map) {
      StringJoiner entries = new StringJoiner(",", "{", "}");
      CollectionConverters.asJava(map)
          .forEach((key, item) -> entries.add(quote(text(key)) + ":" + format(item)));
      return entries.toString();
    }
    if (value instanceof scala.collection.Seq<?> array) {
      StringJoiner elements = new StringJoiner(",", "[", "]");
      CollectionConverters.asJava(array).forEach(element -> elements.add(format(element)));
      return elements.toString();
    }
    boolean bare =
        value == null
            || value instanceof Boolean
            || (value instanceof Number number && Double.isFinite(number.doubleValue()));
    return bare ? text(value) : quote(text(value));
  }

  private static String text(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof Timestamp timestamp) {
      return text(timestamp.toLocalDateTime());
    }
    if (value instanceof LocalDateTime time) {
      return time.toLocalDate() + " " + ISO_LOCAL_TIME.format(time);
    }
    return value instanceof byte[] bytes
        ? Base64.getEncoder().encodeToString(bytes)
        : String.valueOf(value);
  }

  private static String quote(String text) {
    return new TextNode(text).toString();
  }
}

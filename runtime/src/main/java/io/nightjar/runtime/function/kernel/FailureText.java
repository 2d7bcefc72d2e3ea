package io.nightjar.runtime.function.kernel;

import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.vector.Bytes;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Words the error for a row that a function has no answer for. */
final class FailureText {
  private static final int MAX_VALUE_LENGTH = 200;

  private FailureText() {}

  static String of(
      CallSite site,
      RuntimeException problem,
      IntFunction<@Nullable Object> arguments,
      String lenientName) {
    List<String> values = new ArrayList<>();
    for (int i = 0; i < site.call().arguments().size(); i++) {
      values.add(show(site.type(i), arguments.apply(i), site.zone()));
    }
    String name = site.call().function();
    String reason =
        problem instanceof ArithmeticException ? "overflow" : String.valueOf(problem.getMessage());
    String advice = lenientName.isEmpty() ? "" : "; use " + lenientName + " to get NULL instead";
    if (lenientName.equals(Casts.TRY_CAST)) {
      return "cannot cast the %s value %s to %s: %s%s"
          .formatted(site.type(0), values.get(0), site.type(), reason, advice);
    }
    String call =
        name.equals("$subscript")
            ? values.get(0) + "[" + values.get(1) + "]"
            : Character.isLetter(name.charAt(0)) || values.size() != 2
                ? name + "(" + String.join(", ", values) + ")"
                : String.join(" " + name + " ", values);
    return (reason.equals("overflow") ? site.type() + " overflow" : reason)
        + " in "
        + call
        + advice;
  }

  private static String show(DataType type, @Nullable Object value, ZoneId zone) {
    if (value == null) {
      return "NULL";
    }
    String text = TextFormatters.format(type, value, zone);
    if (text.length() > MAX_VALUE_LENGTH) {
      text = text.substring(0, MAX_VALUE_LENGTH) + "...";
    }
    return value instanceof Bytes || Coercions.isDateTime(type) ? "'" + text + "'" : text;
  }
}

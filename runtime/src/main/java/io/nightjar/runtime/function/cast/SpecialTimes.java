package io.nightjar.runtime.function.cast;

import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Timestamps;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The words that a constant may spell a date or timestamp with: epoch, now, today and so on. */
public final class SpecialTimes {
  private SpecialTimes() {}

  /** The time that a word stands for, still to be cast to the type; or null. */
  public static @Nullable Literal find(String word, DataType type, Session session) {
    long today = Timestamps.toDays(session.startMicros(), session.zone());
    return switch (word.trim().toLowerCase(Locale.ROOT)) {
      case "epoch" -> new Literal(0L, type);
      case "now" -> new Literal(session.startMicros(), DataType.TIMESTAMP);
      case "today" -> new Literal(today, DataType.DATE);
      case "tomorrow" -> new Literal(today + 1, DataType.DATE);
      case "yesterday" -> new Literal(today - 1, DataType.DATE);
      default -> null;
    };
  }
}

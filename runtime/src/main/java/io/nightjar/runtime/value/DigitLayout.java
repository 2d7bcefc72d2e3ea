package io.nightjar.runtime.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A date and time pattern of fixed width, such as {@code yyyyMMdd} or {@code yyyy-MM-dd HH:mm:ss},
 * which is printed and read many times faster than by a general formatter.
 */
final class DigitLayout {
  private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss");
  private static final String SEPARATORS = "-/:. _";

  // The text with a zero for each digit, and each field's place in it or -1.
  private final char[] template;
  private final int[] places;

  private DigitLayout(char[] template, int[] places) {
    this.template = template;
    this.places = places;
  }

  /** The layout of a pattern, or null if it holds anything else. */
  static @Nullable DigitLayout of(String pattern) {
    String text = pattern.replace("'T'", "T");
    int[] places = new int[FIELDS.size()];
    for (int field = 0; field < places.length; field++) {
      String letters = FIELDS.get(field);
      places[field] = text.indexOf(letters);
      text = text.replaceFirst(letters, "0".repeat(letters.length()));
    }
    boolean plain =
        text.chars()
            .allMatch(
                character ->
                    character == '0' || character == 'T' || SEPARATORS.indexOf(character) >= 0);
    return plain && pattern.indexOf('0') < 0 ? new DigitLayout(text.toCharArray(), places) : null;
  }

  /** The text of a wall-clock time, or null if its year has no four digits. */
  @Nullable String format(long local) {
    long days = Math.floorDiv(local, Timestamps.DAY);
    int seconds = (int) (Math.floorMod(local, Timestamps.DAY) / Timestamps.SECOND);
    int[] values = {
      Dates.year(days),
      Dates.month(days),
      Dates.dayOfMonth(days),
      seconds / 3600,
      seconds / 60 % 60,
      seconds % 60
    };
    if (values[0] < 0 || values[0] > 9999) {
      return null;
    }
    char[] text = template.clone();
    for (int field = 0; field < values.length; field++) {
      int at = places[field] + FIELDS.get(field).length();
      for (int rest = values[field]; rest > 0 && places[field] >= 0; rest /= 10) {
        text[--at] = (char) ('0' + rest % 10);
      }
    }
    return new String(text);
  }

  /** The wall-clock time of a text, or null if it is not exactly of this layout. */
  @Nullable Long parse(String text) {
    if (text.length() != template.length) {
      return null;
    }
    for (int at = 0; at < template.length; at++) {
      char character = text.charAt(at);
      if (template[at] == '0' ? character < '0' || character > '9' : character != template[at]) {
        return null;
      }
    }
    int[] values = {1970, 1, 1, 0, 0, 0};
    for (int field = 0; field < values.length; field++) {
      if (places[field] >= 0) {
        values[field] =
            Integer.parseInt(text, places[field], places[field] + FIELDS.get(field).length(), 10);
      }
    }
    if (!Dates.isValid(values[0], values[1], values[2])
        || values[3] > 23
        || values[4] > 59
        || values[5] > 59) {
      return null;
    }
    return Dates.of(values[0], values[1], values[2]) * Timestamps.DAY
        + (values[3] * 3600L + values[4] * 60L + values[5]) * Timestamps.SECOND;
  }
}

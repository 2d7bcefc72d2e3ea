package io.nightjar.runtime.function.string;

import io.nightjar.runtime.function.define.Define;
import java.util.Arrays;

/** Functions that compare or check the spelling of strings. */
public final class Similarity {
  // The Soundex digit of each letter; H and W do not even separate equal digits.
  private static final String SOUNDEX_DIGITS = "0123012-02245501262301-202";

  private Similarity() {}

  @Define(
      value = "levenshtein(string, string, int=2147483647): int",
      doc = "The edit distance; -1 if it is above a given threshold.")
  static int levenshtein(String left, String right, int threshold) {
    int[] columns = right.codePoints().toArray();
    int[] distances = new int[columns.length + 1];
    Arrays.setAll(distances, column -> column);
    for (int character : left.codePoints().toArray()) {
      int diagonal = distances[0]++;
      for (int column = 1; column < distances.length; column++) {
        int replaced = diagonal + (columns[column - 1] == character ? 0 : 1);
        diagonal = distances[column];
        distances[column] = Math.min(replaced, Math.min(diagonal, distances[column - 1]) + 1);
      }
    }
    return distances[columns.length] > threshold ? -1 : distances[columns.length];
  }

  @Define(value = "soundex(string): string", doc = "The Soundex code of a name.")
  static String soundex(String name) {
    if (name.isEmpty() || !isLetter(name.charAt(0))) {
      return name;
    }
    StringBuilder code = new StringBuilder().append(Character.toUpperCase(name.charAt(0)));
    char last = soundexDigit(name.charAt(0));
    for (int at = 1; at < name.length(); at++) {
      char digit = soundexDigit(name.charAt(at));
      if (digit > '0' && digit != last) {
        code.append(digit);
      }
      last = digit == '-' ? last : digit;
    }
    return code.append("000").substring(0, 4);
  }

  private static boolean isLetter(char character) {
    return character < 0x80 && Character.isLetter(character);
  }

  private static char soundexDigit(char character) {
    return isLetter(character)
        ? SOUNDEX_DIGITS.charAt(Character.toUpperCase(character) - 'A')
        : '0';
  }

  @Define(
      value = "luhn_check(string): boolean",
      doc = "Whether a string of digits has a valid Luhn check digit.")
  static boolean luhn(String digits) {
    int sum = 0;
    for (int place = 0; place < digits.length(); place++) {
      int digit = Character.digit(digits.charAt(digits.length() - 1 - place), 10);
      if (digit < 0) {
        return false;
      }
      int weighted = digit << (place % 2);
      sum = (sum + weighted / 10 + weighted) % 10;
    }
    return !digits.isEmpty() && sum == 0;
  }
}

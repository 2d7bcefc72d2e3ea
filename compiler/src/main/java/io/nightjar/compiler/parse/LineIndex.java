package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import java.util.Arrays;

/** Turns offsets in a text into lines and columns. */
final class LineIndex {
  private final String text;
  private final int[] lineFeeds;
  private final int[] lowSurrogates;

  LineIndex(String text) {
    this.text = text;
    this.lineFeeds = offsetsBetween(text, '\n', '\n');
    this.lowSurrogates =
        offsetsBetween(text, Character.MIN_LOW_SURROGATE, Character.MAX_LOW_SURROGATE);
  }

  String text() {
    return text;
  }

  Position position(int offset) {
    int linesBefore = countBelow(lineFeeds, offset);
    int lineStart = linesBefore == 0 ? 0 : lineFeeds[linesBefore - 1] + 1;
    int pairs = countBelow(lowSurrogates, offset) - countBelow(lowSurrogates, lineStart);
    return new Position(text, linesBefore + 1, offset - lineStart - pairs + 1);
  }

  private static int countBelow(int[] sorted, int value) {
    int found = Arrays.binarySearch(sorted, value);
    return found < 0 ? -found - 1 : found;
  }

  private static int[] offsetsBetween(String text, char lowest, char highest) {
    int[] offsets = new int[16];
    int count = 0;
    for (int offset = 0; offset < text.length(); offset++) {
      if (text.charAt(offset) >= lowest && text.charAt(offset) <= highest) {
        offsets = count < offsets.length ? offsets : Arrays.copyOf(offsets, count * 2);
        offsets[count++] = offset;
      }
    }
    return Arrays.copyOf(offsets, count);
  }
}

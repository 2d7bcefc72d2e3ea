package io.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;

/** Aligned columns under a heading. A long table is printed a page at a time, so it streams. */
final class TextTable {
  private static final int PAGE_ROWS = 1000;

  /** One long value does not widen its whole column. */
  private static final int MAX_PADDED_WIDTH = 120;

  private final List<String> heading;
  private final IntPredicate alignsRight;
  private final OutputStream out;
  private final int[] widths;
  private final List<List<String>> page = new ArrayList<>();
  private boolean headed;

  TextTable(List<String> heading, IntPredicate alignsRight, OutputStream out) {
    this.alignsRight = alignsRight;
    this.out = out;
    widths = new int[heading.size()];
    this.heading = measured(heading);
  }

  void add(List<String> cells) throws IOException {
    page.add(measured(cells));
    if (page.size() == PAGE_ROWS) {
      printPage("");
    }
  }

  /** Prints what is left, and then a footer as it is. */
  void finish(String footer) throws IOException {
    printPage(footer);
    out.flush();
  }

  private List<String> measured(List<String> cells) {
    List<String> visible = cells.stream().map(TextTable::visible).toList();
    for (int column = 0; column < widths.length; column++) {
      widths[column] =
          Math.max(widths[column], Math.min(width(visible.get(column)), MAX_PADDED_WIDTH));
    }
    return visible;
  }

  private void printPage(String footer) throws IOException {
    StringBuilder text = new StringBuilder();
    if (!headed) {
      headed = true;
      appendRow(text, heading);
      text.append(
          Arrays.stream(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-", "", "\n")));
    }
    page.forEach(row -> appendRow(text, row));
    page.clear();
    out.write(text.append(footer).toString().getBytes(UTF_8));
  }

  private void appendRow(StringBuilder text, List<String> cells) {
    for (int column = 0; column < widths.length; column++) {
      String cell = cells.get(column);
      String padding = " ".repeat(Math.max(0, widths[column] - width(cell)));
      text.append(column == 0 ? "" : " | ");
      if (alignsRight.test(column)) {
        text.append(padding).append(cell);
      } else {
        text.append(cell).append(column == widths.length - 1 ? "" : padding);
      }
    }
    text.append('\n');
  }

  /** Data must not break a line, nor send commands to a terminal. */
  private static String visible(String cell) {
    StringBuilder text = new StringBuilder(cell.length());
    for (int i = 0; i < cell.length(); i++) {
      char character = cell.charAt(i);
      switch (character) {
        case '\n' -> text.append("\\n");
        case '\r' -> text.append("\\r");
        case '\t' -> text.append("\\t");
        default ->
            text.append(
                Character.isISOControl(character)
                    ? "\\x%02x".formatted((int) character)
                    : character);
      }
    }
    return text.toString();
  }

  private static int width(String cell) {
    return cell.codePoints().map(TextTable::width).sum();
  }

  private static int width(int codePoint) {
    if (Character.getType(codePoint) == Character.NON_SPACING_MARK) {
      return 0;
    }
    boolean kana = codePoint >= 0x3000 && codePoint <= 0x30FF;
    boolean hangul = codePoint >= 0xAC00 && codePoint <= 0xD7A3;
    return kana || hangul || Character.isIdeographic(codePoint) ? 2 : 1;
  }
}

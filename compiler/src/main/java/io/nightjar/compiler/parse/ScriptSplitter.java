package io.nightjar.compiler.parse;

import java.util.ArrayList;
import java.util.List;

/** Cuts a script at the semicolons that are outside comments and quotes. */
final class ScriptSplitter {
  /** A statement without the comments and spaces around it, and where its variables start. */
  record Piece(int start, int end, List<Integer> variables) {}

  private ScriptSplitter() {}

  /** Something that is never closed runs to the end of the script, for the tokenizer to report. */
  static List<Piece> split(String text) {
    List<Piece> pieces = new ArrayList<>();
    List<Integer> variables = new ArrayList<>();
    int start = -1;
    int end = 0;
    int index = 0;
    while (index <= text.length()) {
      char c = index < text.length() ? text.charAt(index) : ';';
      int commentEnd =
          mayStartComment(text, start, index) ? Characters.commentEnd(text, index) : index;
      if (c == ';') {
        if (start >= 0) {
          pieces.add(new Piece(start, end, List.copyOf(variables)));
          variables.clear();
          start = -1;
        }
        index++;
      } else if (commentEnd > index || Characters.isSpace(c)) {
        index = Math.max(commentEnd, index + 1);
      } else {
        start = start < 0 ? index : start;
        end = Characters.isQuote(c) ? Characters.quotedEnd(text, index) : index + 1;
        if (end == Characters.UNCLOSED || commentEnd == Characters.UNCLOSED) {
          end = text.length();
        } else {
          findVariables(text, index, end, variables);
        }
        index = end;
      }
    }
    return pieces;
  }

  // The value of a SET is not SQL: it may be a glob such as /logs/*/part-*.
  private static boolean mayStartComment(String text, int statementStart, int index) {
    return statementStart < 0
        || !text.regionMatches(true, statementStart, "set ", 0, 4)
        || Characters.isSpace(text.charAt(index - 1));
  }

  private static void findVariables(String text, int start, int end, List<Integer> found) {
    for (int index = start; index < end; index++) {
      if (text.startsWith("${", index)) {
        found.add(index);
      }
    }
  }
}

package io.nightjar.compiler.parse;

/** Finds where comments and quoted text end. */
final class Characters {
  /** The end of something that is never closed. */
  static final int UNCLOSED = -1;

  private Characters() {}

  // Text pasted from a document often has no-break spaces, and joined files have inner BOMs.
  static boolean isSpace(char c) {
    return c <= ' ' || (c > 0x7f && (Character.isSpaceChar(c) || c == '\ufeff'));
  }

  static boolean isDigit(String text, int index) {
    return index < text.length() && text.charAt(index) >= '0' && text.charAt(index) <= '9';
  }

  static boolean isWordPart(String text, int index) {
    return index >= 0
        && index < text.length()
        && (text.charAt(index) == '_' || Character.isLetterOrDigit(text.charAt(index)));
  }

  static boolean isQuote(char c) {
    return c == '\'' || c == '"' || c == '`';
  }

  /** The end of the comment or hint that starts here, or the start itself if none does. */
  static int commentEnd(String text, int start) {
    if (text.startsWith("--", start)) {
      int end = start;
      while (end < text.length() && text.charAt(end) != '\n') {
        end++;
      }
      return end;
    }
    if (!text.startsWith("/*", start)) {
      return start;
    }
    int depth = 1;
    int index = start + 2;
    while (index < text.length()) {
      if (text.startsWith("*/", index)) {
        index += 2;
        if (--depth == 0) {
          return index;
        }
      } else if (text.startsWith("/*", index)) {
        index += 2;
        depth++;
      } else {
        index++;
      }
    }
    return UNCLOSED;
  }

  /** The end of the string or quoted name whose opening quote is here. */
  static int quotedEnd(String text, int start) {
    char quote = text.charAt(start);
    boolean raw =
        start > 0
            && Character.toLowerCase(text.charAt(start - 1)) == 'r'
            && !isWordPart(text, start - 2);
    for (int index = start + 1; index < text.length(); index++) {
      char c = text.charAt(index);
      if (c == '\\' && quote != '`' && !raw) {
        index++;
      } else if (c == quote) {
        if (raw || index + 1 == text.length() || text.charAt(index + 1) != quote) {
          return index + 1;
        }
        index++;
      }
    }
    return UNCLOSED;
  }
}

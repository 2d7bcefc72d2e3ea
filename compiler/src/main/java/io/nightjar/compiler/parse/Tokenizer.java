package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.grammar.SqlParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * Cuts a statement into the grammar's tokens. It shares its idea of comments and quotes with the
 * splitter, and has no automaton to build at start.
 */
final class Tokenizer {
  /** The keywords, in upper case, with their token types. */
  static final Map<String, Integer> KEYWORDS = keywords();

  private static final List<String> LONG_OPERATORS =
      List.of("<=>", "<=", ">=", "<>", "!=", "==", "!<", "!>", "<<", "||");

  private final StatementText source;
  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int index;
  private int depth;

  private Tokenizer(StatementText source) {
    this.source = source;
    this.text = source.text();
  }

  /** The tokens, the last of which marks the end. */
  static List<Token> tokenize(StatementText source) {
    Tokenizer tokenizer = new Tokenizer(source);
    while (tokenizer.index < tokenizer.text.length()) {
      tokenizer.readNext();
    }
    tokenizer.add(Token.EOF, tokenizer.index);
    return tokenizer.tokens;
  }

  private void readNext() {
    char c = text.charAt(index);
    int commentEnd = Characters.commentEnd(text, index);
    if (commentEnd == Characters.UNCLOSED) {
      throw new SqlException(source.position(index), "This comment is never closed");
    } else if (commentEnd > index || Characters.isSpace(c)) {
      index = Math.max(commentEnd, index + 1);
    } else if (Characters.isQuote(c)) {
      add(c == '`' ? SqlParser.QUOTED_WORD : SqlParser.STRING, quotedEnd(index));
    } else if ("rRxX".indexOf(c) >= 0
        && (text.startsWith("'", index + 1) || text.startsWith("\"", index + 1))) {
      add(c == 'r' || c == 'R' ? SqlParser.STRING : SqlParser.BYTES, quotedEnd(index + 1));
    } else if (numberEnd() > index) {
      add(SqlParser.NUMBER, numberEnd());
    } else if (Characters.isWordPart(text, index)) {
      int end = wordEnd(index);
      add(
          KEYWORDS.getOrDefault(
              text.substring(index, end).toUpperCase(Locale.ROOT), SqlParser.WORD),
          end);
    } else {
      readSymbol(c);
    }
  }

  private int quotedEnd(int start) {
    int end = Characters.quotedEnd(text, start);
    if (end == Characters.UNCLOSED) {
      throw new SqlException(source.position(start), "This quote is never closed");
    }
    return end;
  }

  /** The end of the number that starts here. A word such as {@code 7day_total} is not one. */
  private int numberEnd() {
    int end = digitsEnd(index);
    if (text.startsWith(".", end) && (end > index || Characters.isDigit(text, end + 1))) {
      end = digitsEnd(end + 1);
    }
    if (end == index) {
      return index;
    }
    if (text.regionMatches(true, end, "e", 0, 1)) {
      int digits =
          text.startsWith("+", end + 1) || text.startsWith("-", end + 1) ? end + 2 : end + 1;
      end = Characters.isDigit(text, digits) ? digitsEnd(digits) : end;
    }
    int suffixEnd = wordEnd(end);
    return suffixEnd == end
            || Literals.SUFFIXES.containsKey(
                text.substring(end, suffixEnd).toUpperCase(Locale.ROOT))
        ? suffixEnd
        : index;
  }

  private int digitsEnd(int start) {
    int end = start;
    while (Characters.isDigit(text, end)) {
      end++;
    }
    return end;
  }

  private int wordEnd(int start) {
    int end = start;
    while (Characters.isWordPart(text, end)) {
      end++;
    }
    return end;
  }

  private void readSymbol(char c) {
    for (String operator : LONG_OPERATORS) {
      if (text.startsWith(operator, index)) {
        add(SqlParser.OPERATOR, index + operator.length());
        return;
      }
    }
    if (text.startsWith("::", index) || text.startsWith("->", index)) {
      add(c == ':' ? SqlParser.DOUBLE_COLON : SqlParser.ARROW, index + 2);
      return;
    }
    // Predictions scan ahead of the rules, so nesting is bounded before the parser starts.
    if ((c == '(' || c == '[') && ++depth > Limits.NESTING) {
      throw Limits.tooDeep(source.position(index));
    } else if (c == ')' || c == ']') {
      depth--;
    }
    add(symbolType(c), text.offsetByCodePoints(index, 1));
  }

  private static int symbolType(char c) {
    return switch (c) {
      case '(' -> SqlParser.OPEN;
      case ')' -> SqlParser.CLOSE;
      case '[' -> SqlParser.OPEN_BRACKET;
      case ']' -> SqlParser.CLOSE_BRACKET;
      case ',' -> SqlParser.COMMA;
      case '.' -> SqlParser.DOT;
      case ':' -> SqlParser.COLON;
      case '+' -> SqlParser.PLUS_SIGN;
      case '-' -> SqlParser.MINUS_SIGN;
      case '*' -> SqlParser.ASTERISK;
      case '~' -> SqlParser.TILDE;
      case '!' -> SqlParser.BANG;
      case '=' -> SqlParser.EQUALS;
      case '<' -> SqlParser.LESS;
      case '>' -> SqlParser.GREATER;
      case '/', '%', '&', '|', '^' -> SqlParser.OPERATOR;
      default -> SqlParser.STRAY;
    };
  }

  private void add(int type, int end) {
    CommonToken token = new CommonToken(type, text.substring(index, end));
    token.setStartIndex(index);
    token.setStopIndex(end - 1);
    tokens.add(token);
    index = end;
  }

  private static Map<String, Integer> keywords() {
    Map<String, Integer> keywords = new HashMap<>();
    for (int type = Token.MIN_USER_TOKEN_TYPE; type < SqlParser.WORD; type++) {
      keywords.put(SqlParser.VOCABULARY.getSymbolicName(type), type);
    }
    for (String unit :
        List.of(
            "YEAR",
            "MONTH",
            "WEEK",
            "DAY",
            "HOUR",
            "MINUTE",
            "SECOND",
            "MILLISECOND",
            "MICROSECOND")) {
      keywords.put(unit, SqlParser.TIME_UNIT);
      keywords.put(unit + "S", SqlParser.TIME_UNIT);
    }
    return Collections.unmodifiableMap(keywords);
  }
}

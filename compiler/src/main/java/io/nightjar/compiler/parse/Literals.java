package io.nightjar.compiler.parse;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;

/** The values of numbers, strings and bytes as they are written. */
final class Literals {
  /** What may follow a number, and the kind of type that it gives. */
  static final Map<String, DataType.Kind> SUFFIXES =
      Map.of(
          "Y",
          DataType.Kind.TINYINT,
          "S",
          DataType.Kind.SMALLINT,
          "L",
          DataType.Kind.BIGINT,
          "F",
          DataType.Kind.FLOAT,
          "D",
          DataType.Kind.DOUBLE,
          "BD",
          DataType.Kind.DECIMAL);

  private static final int LONGEST_NUMBER = 1100;

  private Literals() {}

  /** A number with its sign and any suffix. */
  static Expr.Literal number(String text) {
    if (text.length() > LONGEST_NUMBER) {
      throw new UserException("This number has too many digits");
    }
    int end = text.length();
    while (Character.isLetter(text.charAt(end - 1))) {
      end--;
    }
    String digits = text.substring(0, end);
    boolean exponent = digits.indexOf('e') >= 0 || digits.indexOf('E') >= 0;
    DataType.Kind kind = SUFFIXES.get(text.substring(end).toUpperCase(Locale.ROOT));
    try {
      if (kind == null) {
        return exponent
            ? floating(digits, DataType.DOUBLE)
            : digits.indexOf('.') >= 0
                ? decimal(new BigDecimal(digits))
                : narrowest(new BigInteger(digits));
      }
      return switch (kind) {
        case TINYINT -> new Expr.Literal((long) Byte.parseByte(digits), DataType.TINYINT);
        case SMALLINT -> new Expr.Literal((long) Short.parseShort(digits), DataType.SMALLINT);
        case BIGINT -> Expr.Literal.ofBigint(Long.parseLong(digits));
        case FLOAT -> floating(digits, DataType.FLOAT);
        case DOUBLE -> floating(digits, DataType.DOUBLE);
        default -> decimal(new BigDecimal(digits));
      };
    } catch (NumberFormatException e) {
      throw new UserException(text + " does not fit the type " + kind, e);
    }
  }

  private static Expr.Literal narrowest(BigInteger value) {
    if (value.bitLength() >= Long.SIZE) {
      return decimal(new BigDecimal(value));
    }
    return new Expr.Literal(
        value.longValue(), value.bitLength() < Integer.SIZE ? DataType.INT : DataType.BIGINT);
  }

  private static Expr.Literal floating(String digits, DataType type) {
    double value =
        type.equals(DataType.FLOAT) ? Float.parseFloat(digits) : Double.parseDouble(digits);
    if (Double.isInfinite(value)) {
      throw new UserException(digits + " does not fit the type " + type);
    }
    return new Expr.Literal(value, type);
  }

  private static Expr.Literal decimal(BigDecimal written) {
    int scale = Math.max(0, written.scale());
    long precision = Math.max(scale, (long) written.precision() - written.scale() + scale);
    if (precision > DataType.MAX_PRECISION) {
      throw new UserException(
          "A decimal has at most "
              + DataType.MAX_PRECISION
              + " digits. End the number with D to make it a DOUBLE");
    }
    DataType type = DataType.decimal((int) precision, scale);
    BigInteger unscaled = written.setScale(scale).unscaledValue();
    return new Expr.Literal(
        type.storage() == Storage.LONG ? (Object) unscaled.longValue() : unscaled, type);
  }

  /** {@code X'1F'}. */
  static Expr.Literal bytes(String text) {
    String digits = text.substring(2, text.length() - 1);
    try {
      return new Expr.Literal(
          Bytes.of(HexFormat.of().parseHex(digits.length() % 2 == 0 ? digits : "0" + digits)),
          DataType.BINARY);
    } catch (IllegalArgumentException e) {
      throw new UserException("X'...' may hold only hexadecimal digits", e);
    }
  }

  /** The content of a string in its quotes. */
  static String string(String text) {
    char quote = text.charAt(0);
    if (!Characters.isQuote(quote)) {
      return text.substring(2, text.length() - 1);
    }
    StringBuilder content = new StringBuilder(text.length());
    int index = 1;
    while (index < text.length() - 1) {
      char c = text.charAt(index);
      if (c == '\\') {
        index = unescape(text, index + 1, content);
      } else {
        content.append(c);
        index += c == quote ? 2 : 1;
      }
    }
    return content.toString();
  }

  /** Appends the escape that follows a backslash, and gives its end. */
  private static int unescape(String text, int start, StringBuilder content) {
    char c = text.charAt(start);
    if (c == 'u' || c == 'U') {
      int end = start + (c == 'u' ? 5 : 9);
      long code = digits(text, start + 1, end, 16);
      if (code >= 0 && code <= Character.MAX_CODE_POINT) {
        content.appendCodePoint((int) code);
        return end;
      }
    }
    long octal = digits(text, start, start + 3, 8);
    if (octal >= 0 && octal < 128) {
      content.append((char) octal);
      return start + 3;
    }
    content.append(
        switch (c) {
          case '0' -> "\0";
          case 'b' -> "\b";
          case 'n' -> "\n";
          case 'r' -> "\r";
          case 't' -> "\t";
          case 'Z' -> "\032";
          // These keep their backslash for LIKE.
          case '%', '_' -> "\\" + c;
          default -> String.valueOf(c);
        });
    return start + 1;
  }

  /** The value of a range of digits, or -1. The closing quote stops the scan. */
  private static long digits(String text, int start, int end, int radix) {
    long value = 0;
    for (int index = start; index < end; index++) {
      int digit = text.charAt(index) < 128 ? Character.digit(text.charAt(index), radix) : -1;
      if (digit < 0) {
        return -1;
      }
      value = value * radix + digit;
    }
    return value;
  }
}

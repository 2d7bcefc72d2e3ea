package io.nightjar.runtime.function.string;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.Decimals;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The picture of {@code to_number} and {@code to_char}: digits ({@code 9}, or {@code 0} if
 * required), groups ({@code ,} or {@code G}), a point ({@code .} or {@code D}), {@code $}, and a
 * sign at either end ({@code S}, {@code MI}, or a closing {@code PR} for angle brackets).
 */
final class NumberPicture {
  private static final Pattern SHAPE =
      Pattern.compile("(S|MI|)(\\$?)((?:[09]+(?:,[09]+)*)?)(\\.?)([09]*)(\\$?)(S|MI|PR|)");

  private final String leadingSign;
  private final String leadingCurrency;
  private final String whole;
  private final String point;
  private final String fraction;
  private final String trailingCurrency;
  private final String trailingSign;
  private final Pattern reader;

  NumberPicture(String picture) {
    Matcher parts =
        SHAPE.matcher(picture.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
    if (picture.length() > 100 || !parts.matches() || (parts.group(3) + parts.group(5)).isEmpty()) {
      throw new UserException(
          "'" + picture + "' is not a number picture: write one like 'S$999,990.00'");
    }
    leadingSign = parts.group(1);
    leadingCurrency = parts.group(2);
    whole = parts.group(3);
    point = parts.group(4);
    fraction = parts.group(5);
    trailingCurrency = parts.group(6);
    trailingSign = parts.group(7);
    String decimals = point.isEmpty() ? "" : "(?:\\.\\d{0," + fraction.length() + "})?";
    reader =
        Pattern.compile(
            "\\s*+"
                + signPattern(leadingSign)
                + (trailingSign.equals("PR") ? "<?" : "")
                + Pattern.quote(leadingCurrency)
                + "\\s*+("
                + wholePattern()
                + decimals
                + ")\\s*+"
                + Pattern.quote(trailingCurrency)
                + signPattern(trailingSign)
                + "\\s*+");
  }

  private static String signPattern(String sign) {
    return switch (sign) {
      case "S" -> "[+-]?";
      case "MI" -> "-?";
      case "PR" -> ">?";
      default -> "";
    };
  }

  /** A group that starts with 0 must be full; earlier groups may be missing. */
  private String wholePattern() {
    String pattern = "";
    for (String group : whole.split(",", -1)) {
      String digits =
          "\\d{" + (group.startsWith("0") ? group.length() : 0) + "," + group.length() + "}";
      pattern =
          pattern.isEmpty()
              ? digits
              : "(?:" + pattern + ",)" + (whole.startsWith("0") ? "" : "?") + digits;
    }
    return pattern;
  }

  DataType type() {
    return DataType.decimal(whole.replace(",", "").length() + fraction.length(), fraction.length());
  }

  BigDecimal parse(String text) {
    Matcher number = reader.matcher(text);
    if (!number.matches()
        || text.chars().noneMatch(Character::isDigit)
        || text.contains("<") != text.contains(">")) {
      throw new BadValue("text that does not fit the picture");
    }
    BigDecimal magnitude = new BigDecimal(number.group(1).replace(",", ""));
    return text.contains("-") || text.contains("<") ? magnitude.negate() : magnitude;
  }

  String format(BigDecimal value) {
    boolean negative = value.signum() < 0;
    BigDecimal magnitude = value.abs().stripTrailingZeros();
    boolean fits =
        magnitude.scale() <= fraction.length() && Decimals.unscaled(magnitude, type()) != null;
    String digits =
        fits
            ? digits(magnitude)
            : whole.replaceAll("\\d", "#").replace(',', ' ')
                + point
                + "#".repeat(fraction.length());
    String opening =
        signText(leadingSign, negative) + (negative && trailingSign.equals("PR") ? "<" : "");
    // A sign goes next to the first digit, after the padding.
    String padding =
        leadingCurrency.isEmpty()
            ? " ".repeat(digits.length() - digits.stripLeading().length())
            : "";
    return padding
        + opening
        + leadingCurrency
        + digits.substring(padding.length())
        + trailingCurrency
        + signText(trailingSign, negative);
  }

  private String digits(BigDecimal magnitude) {
    StringBuilder text = new StringBuilder();
    BigInteger rest = magnitude.toBigInteger();
    boolean zeros = whole.startsWith("0");
    for (int at = whole.length() - 1; at >= 0; at--) {
      boolean shown =
          zeros || rest.signum() > 0 || (at == whole.length() - 1 && !fraction.isEmpty());
      if (whole.charAt(at) == ',') {
        text.append(shown ? ',' : ' ');
      } else {
        text.append(shown ? rest.mod(BigInteger.TEN).toString() : " ");
        rest = rest.divide(BigInteger.TEN);
      }
    }
    String plain = magnitude.setScale(fraction.length(), RoundingMode.UNNECESSARY).toPlainString();
    return text.reverse()
        + (fraction.isEmpty() ? " ".repeat(point.length()) : plain.substring(plain.indexOf('.')));
  }

  private static String signText(String sign, boolean negative) {
    return switch (sign) {
      case "S" -> negative ? "-" : "+";
      case "MI" -> negative ? "-" : " ";
      case "PR" -> negative ? ">" : "  ";
      default -> "";
    };
  }
}

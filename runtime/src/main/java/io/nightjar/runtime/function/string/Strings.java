package io.nightjar.runtime.function.string;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.Arguments;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.function.kernel.TextOutput;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Functions that build new strings. */
public final class Strings {
  private static final int CASE_BIT = 0x20;

  private Strings() {}

  @Define(value = "upper|ucase(string): string", doc = "Converts to upper case.")
  static Bytes upper(Bytes text) {
    return Utf8.isAscii(text)
        ? flipCase(text, 'a')
        : Bytes.of(text.toString().toUpperCase(Locale.ROOT));
  }

  @Define(value = "lower|lcase(string): string", doc = "Converts to lower case.")
  static Bytes lower(Bytes text) {
    return Utf8.isAscii(text)
        ? flipCase(text, 'A')
        : Bytes.of(text.toString().toLowerCase(Locale.ROOT));
  }

  private static Bytes flipCase(Bytes text, char firstLetter) {
    byte[] flipped = text.toArray();
    for (int i = 0; i < flipped.length; i++) {
      int letter = flipped[i] - firstLetter;
      flipped[i] = (byte) (flipped[i] ^ (~((letter | (25 - letter)) >> 31) & CASE_BIT));
    }
    return Bytes.of(flipped);
  }

  @Define(
      value = "initcap(string): string",
      doc = "Capitalizes the first letter after each space and lowers the rest.")
  static String initcap(String text) {
    StringBuilder result = new StringBuilder();
    int previous = ' ';
    for (int character : text.toLowerCase(Locale.ROOT).codePoints().toArray()) {
      result.append(previous == ' ' ? titleCase(character) : Character.toString(character));
      previous = character;
    }
    return result.toString();
  }

  @Define(
      value = {"concat(string...): string", "concat(binary, binary...): binary"},
      doc = "Joins strings, binaries or arrays; NULL if any is NULL.")
  static Vector concat(Arguments arguments) {
    boolean[] nulls = arguments.nulls();
    BytesVector[] parts = arguments.vectors().toArray(new BytesVector[0]);
    TextOutput output = new TextOutput(arguments.size(), Bytes.EMPTY.data());
    for (int row = 0; row < arguments.size(); row++) {
      for (int i = 0; i < parts.length && (nulls == null || !nulls[row]); i++) {
        output.append(row, parts[i].data(), parts[i].starts()[row], parts[i].lengths()[row]);
      }
    }
    return output.build(nulls);
  }

  @Define("concat(array<T>, array<T>...): array<T>")
  static List<?> concatArrays(Object... arrays) {
    List<Object> joined = new ArrayList<>();
    for (Object array : arrays) {
      joined.addAll((List<?>) array);
    }
    return joined;
  }

  @Define(
      value = "concat_ws(string, any...)",
      doc = "Joins strings and arrays of strings with a separator, skipping NULLs.")
  static @Nullable Expr concatWithSeparatorRule(Invocation call) {
    List<Expr> parts = new ArrayList<>();
    for (Expr part : call.arguments()) {
      DataType type = part.type().isNested() ? DataType.array(DataType.STRING) : DataType.STRING;
      if (!Coercions.isImplicit(part.type(), type)) {
        return null;
      }
      parts.add(call.cast(part, type));
    }
    return new Expr.Call(call.name(), parts, DataType.STRING);
  }

  @Define(value = "concat_ws(string, any...)", internal = true)
  static Vector concatWithSeparator(Arguments arguments) {
    BytesVector separators = (BytesVector) arguments.vector(0);
    TextOutput output = new TextOutput(arguments.size(), Bytes.EMPTY.data());
    for (int row = 0; row < arguments.size(); row++) {
      boolean started = false;
      for (int index = 1; index < arguments.count() && !separators.isNull(row); index++) {
        Vector part = arguments.vector(index);
        ArrayVector arrays = part instanceof ArrayVector array ? array : null;
        BytesVector strings = (BytesVector) (arrays == null ? part : arrays.elements());
        int first = arrays == null ? row : arrays.starts()[row];
        int count = part.isNull(row) ? 0 : arrays == null ? 1 : arrays.lengths()[row];
        for (int item = first; item < first + count; item++) {
          if (!strings.isNull(item)) {
            output.append(
                row,
                separators.data(),
                separators.starts()[row],
                started ? separators.lengths()[row] : 0);
            output.append(row, strings.data(), strings.starts()[item], strings.lengths()[item]);
            started = true;
          }
        }
      }
    }
    return output.build(separators.nulls());
  }

  @Define(
      value = {
        "array_join(array<string>, string): string",
        "array_join(array<string>, string, string): string"
      },
      doc =
          "Joins an array's elements with a separator; NULLs are skipped, or replaced by the third argument.")
  static Bytes arrayJoin(List<?> items, Bytes separator, Object... replacement) {
    List<Bytes> parts = new ArrayList<>(items.size());
    for (Object item : items) {
      if (item != null || replacement.length > 0) {
        parts.add((Bytes) (item == null ? replacement[0] : item));
      }
    }
    return Utf8.join(parts, separator);
  }

  @Define(
      value = "elt(int, string?, string?...): string",
      doc = "The nth of the strings that follow.")
  static @Nullable Object elt(int place, @Nullable Object... choices) {
    if (place < 1 || place > choices.length) {
      throw new BadValue("index out of bounds");
    }
    return choices[place - 1];
  }

  @Define(value = "repeat(string, int): string", doc = "The string, n times over.")
  static Bytes repeat(Bytes text, int times) {
    return cycle(text, TextOutput.checkedLength((long) text.length() * Math.max(times, 0)));
  }

  private static Bytes cycle(Bytes text, int bytes) {
    byte[] repeated = new byte[bytes];
    for (int at = 0; at < bytes; at += text.length()) {
      System.arraycopy(
          text.data(), text.start(), repeated, at, Math.min(text.length(), bytes - at));
    }
    return Bytes.of(repeated);
  }

  @Define(value = "space(int): string", doc = "A string of n spaces.")
  static Bytes space(int count) {
    return repeat(Bytes.of(" "), count);
  }

  @Define(
      value = "lpad(string, int, string=' '): string",
      doc = "Pads on the left to a length, or cuts to it.")
  static Bytes padLeft(Bytes text, int length, Bytes pad) {
    return Utf8.join(
        List.of(padding(text, length, pad), Substrings.substring(text, 1, length)), Bytes.EMPTY);
  }

  @Define(
      value = "rpad(string, int, string=' '): string",
      doc = "Pads on the right to a length, or cuts to it.")
  static Bytes padRight(Bytes text, int length, Bytes pad) {
    return Utf8.join(
        List.of(Substrings.substring(text, 1, length), padding(text, length, pad)), Bytes.EMPTY);
  }

  @Define({"lpad(binary, int)", "rpad(binary, int)"})
  static Expr padWithZeros(Invocation call) {
    return call.call(
        call.name(),
        call.argument(0),
        call.argument(1),
        new Literal(Bytes.of(new byte[1]), DataType.BINARY));
  }

  @Define({"lpad(binary, int, binary): binary", "rpad(binary, int, binary): binary"})
  static Bytes padBinary(CallSite site, Bytes value, int length, Bytes pad) {
    Bytes kept = Substrings.binarySubstring(value, 1, length);
    Bytes padding =
        cycle(
            pad,
            pad.length() == 0 ? 0 : TextOutput.checkedLength(Math.max(0, length - kept.length())));
    return Utf8.join(
        site.call().function().equals("lpad") ? List.of(padding, kept) : List.of(kept, padding),
        Bytes.EMPTY);
  }

  private static Bytes padding(Bytes text, int length, Bytes pad) {
    long missing = (long) length - Utf8.length(text);
    int padLength = Utf8.length(pad);
    if (missing <= 0 || padLength == 0) {
      return Bytes.EMPTY;
    }
    int partial =
        Utf8.advance(pad.data(), pad.start(), pad.end(), missing % padLength) - pad.start();
    return cycle(pad, TextOutput.checkedLength(missing / padLength * pad.length() + partial));
  }

  @Define(
      value = "replace(string, string, string=''): string",
      doc = "Replaces every occurrence of a string.")
  static Bytes replace(Bytes text, Bytes search, Bytes replacement) {
    return Substrings.contains(text, search)
        ? Utf8.join(Utf8.split(text, search, -1), replacement)
        : text;
  }

  @Define(
      value = "translate(string, string, string): string",
      doc =
          "Replaces each character of the second string by the one at its place in the third, or removes it.")
  static String translate(String text, CodePoints from, CodePoints to) {
    StringBuilder result = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int place = from.values.indexOf(text.codePointAt(at));
      if (place < to.values.size()) {
        result.appendCodePoint(place < 0 ? text.codePointAt(at) : to.values.get(place));
      }
    }
    return result.toString();
  }

  /** The characters of a string. */
  static final class CodePoints {
    private final List<Integer> values;

    CodePoints(String text) {
      values = text.codePoints().boxed().toList();
    }
  }

  @Define(
      value = "overlay(string, string, int, int=-1): string",
      doc = "Overwrites a length of characters from a position with another string.")
  static Bytes overlay(Bytes text, Bytes replacement, int position, int length) {
    int replaced = length < 0 ? Utf8.length(replacement) : length;
    return Utf8.join(
        List.of(
            Substrings.substring(text, 1, position - 1),
            Substrings.substring(text, position + replaced, Integer.MAX_VALUE)),
        replacement);
  }

  @Define(
      value = "reverse(string): string",
      doc = "The characters of a string, or the elements of an array, backwards.")
  static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  @Define("reverse(array<T>): array<T>")
  static List<?> reverseArray(List<?> items) {
    Collections.reverse(items);
    return items;
  }

  @Define(value = "chr|char(bigint): string", doc = "The character with a code, modulo 256.")
  static String chr(long code) {
    return code < 0 ? "" : String.valueOf((char) (code & 0xff));
  }

  @Define(
      value = "quote(string): string",
      doc = "The string in single quotes, with its own quotes escaped.")
  static String quote(String text) {
    return "'" + text.replace("'", "\\'") + "'";
  }

  @Define(
      value = "mask(string, string?='X', string?='x', string?='n', string?=null): string",
      doc =
          "Replaces upper-case letters, lower-case letters, digits and other characters; NULL keeps a kind.")
  static String mask(String text, @Nullable Object... masks) {
    StringBuilder result = new StringBuilder(text.length());
    for (int character : text.codePoints().toArray()) {
      int kind =
          switch (Character.getType(character)) {
            case Character.UPPERCASE_LETTER -> 0;
            case Character.LOWERCASE_LETTER -> 1;
            case Character.DECIMAL_DIGIT_NUMBER -> 2;
            default -> 3;
          };
      result.append(masks[kind] == null ? Character.toString(character) : masks[kind]);
    }
    return result.toString();
  }

  private static String titleCase(int character) {
    // A ligature or sharp s becomes several letters, of which only the first is a capital.
    String upper = Character.toString(character).toUpperCase(Locale.ROOT);
    return upper.length() > Character.charCount(character)
        ? upper.charAt(0) + upper.substring(1).toLowerCase(Locale.ROOT)
        : Character.toString(Character.toTitleCase(character));
  }
}

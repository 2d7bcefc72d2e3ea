package io.nightjar.runtime.function.string;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Functions that measure, search or cut strings. Their results are views, not copies. */
public final class Substrings {
  private Substrings() {}

  @Define(
      value = {"length|len|char_length|character_length(string): int"},
      doc = "The number of characters in a string, or of bytes in a binary.")
  static int length(Bytes text) {
    return Utf8.length(text);
  }

  @Define("length(binary): int")
  static int binaryLength(Bytes value) {
    return value.length();
  }

  @Define(
      value = {"octet_length(string): int", "octet_length(binary): int"},
      doc = "The number of bytes.")
  static int octetLength(Bytes value) {
    return value.length();
  }

  @Define(
      value = {"bit_length(string): int", "bit_length(binary): int"},
      doc = "The number of bits.")
  static int bitLength(Bytes value) {
    return value.length() * Byte.SIZE;
  }

  @Define(
      value = {"substring|substr(string, int, int=2147483647): string"},
      doc = "The part from a position (from 1, or from the end if negative), of at most a length.")
  static Bytes substring(Bytes text, int position, int length) {
    long first = position < 0 ? (long) Utf8.length(text) + position : Math.max(position - 1, 0);
    int from = Utf8.advance(text.data(), text.start(), text.end(), first);
    return Utf8.slice(
        text, from, Utf8.advance(text.data(), from, text.end(), length + Math.min(first, 0)));
  }

  @Define("substring(binary, int, int=2147483647): binary")
  static Bytes binarySubstring(Bytes value, int position, int length) {
    long first = position < 0 ? (long) value.length() + position : Math.max(position - 1, 0);
    int from = (int) Math.min(Math.max(first, 0), value.length());
    int to = (int) Math.min(Math.max(first + length, from), value.length());
    return new Bytes(value.data(), value.start() + from, to - from);
  }

  @Define(
      value = {"left(string, int)", "left(binary, int)"},
      doc = "The first characters.")
  static Expr left(Invocation call) {
    return call.call("substring", call.argument(0), Literal.ofInt(1), call.argument(1));
  }

  @Define(value = "right(string, int): string", doc = "The last characters.")
  static Bytes right(Bytes text, int length) {
    return substring(text, -Math.max(length, 0), length <= 0 ? 0 : Integer.MAX_VALUE);
  }

  @Define(
      value = "substring_index(string, string, int): string",
      doc = "The part before the nth delimiter, or after the nth from the end if n is negative.")
  static Bytes substringIndex(Bytes text, Bytes delimiter, int count) {
    if (delimiter.length() == 0 || count == 0) {
      return Bytes.EMPTY;
    }
    int step = Integer.signum(count);
    int last = text.end() - delimiter.length();
    int left = count;
    for (int at = count > 0 ? text.start() : last; at >= text.start() && at <= last; at += step) {
      left -= Utf8.isAt(text.data(), at, delimiter) ? step : 0;
      if (left == 0) {
        return count > 0
            ? Utf8.slice(text, text.start(), at)
            : Utf8.slice(text, at + delimiter.length(), text.end());
      }
    }
    return text;
  }

  @Define(
      value = "split_part(string, string, int): string",
      doc =
          "The nth part between delimiters, from the end if n is negative; empty if there is none.")
  static Bytes splitPart(Bytes text, Bytes delimiter, int part) {
    if (part == 0) {
      throw new UserException(
          "split_part counts parts from 1, or from -1 at the end; 0 is not a part");
    }
    List<Bytes> parts = Utf8.split(text, delimiter, -1);
    int index = part > 0 ? part - 1 : parts.size() + part;
    return index >= 0 && index < parts.size() ? parts.get(index) : Bytes.EMPTY;
  }

  @Define(
      value = "instr(string, string): int",
      doc = "The position of the second string in the first, from 1; 0 if it is absent.")
  static int instr(Bytes text, Bytes part) {
    return positionFrom(text, part, 1);
  }

  @Define(
      value = "locate|position(string, string, int?=1): int",
      doc =
          "The position of the first string in the second, searching from a position; 0 if it is absent.")
  static int locate(Bytes part, Bytes text, @Nullable Object from) {
    return from == null || (Long) from < 1 ? 0 : positionFrom(text, part, (Long) from);
  }

  private static int positionFrom(Bytes text, Bytes part, long position) {
    int from = Utf8.advance(text.data(), text.start(), text.end(), position - 1);
    int at = Utf8.find(text.data(), from, text.end(), part);
    return part.length() == 0 ? 1 : at < 0 ? 0 : Utf8.count(text.data(), text.start(), at) + 1;
  }

  @Define(
      value = "find_in_set(string, string): int",
      doc = "The place of a string in a comma-separated list, from 1; 0 if it is absent.")
  static int findInSet(Bytes item, Bytes list) {
    return Utf8.split(list, Bytes.of(","), -1).indexOf(item) + 1;
  }

  @Define(
      value = {"contains(string, string): boolean", "contains(binary, binary): boolean"},
      doc = "Whether the second string occurs in the first.")
  static boolean contains(Bytes text, Bytes part) {
    return Utf8.find(text.data(), text.start(), text.end(), part) >= 0;
  }

  @Define(
      value = {"startswith(string, string): boolean", "startswith(binary, binary): boolean"},
      doc = "Whether the first string starts with the second.")
  static boolean startsWith(Bytes text, Bytes prefix) {
    return text.length() >= prefix.length() && Utf8.isAt(text.data(), text.start(), prefix);
  }

  @Define(
      value = {"endswith(string, string): boolean", "endswith(binary, binary): boolean"},
      doc = "Whether the first string ends with the second.")
  static boolean endsWith(Bytes text, Bytes suffix) {
    return text.length() >= suffix.length()
        && Utf8.isAt(text.data(), text.end() - suffix.length(), suffix);
  }

  @Define(
      value = "btrim(string, string=' '): string",
      doc = "Removes spaces, or the given characters, from both ends.")
  static Bytes trimBoth(Bytes text, Bytes characters) {
    return trimEnd(characters, trimStart(characters, text));
  }

  @Define(
      value = {"trim(string)", "trim(string, string)"},
      doc = "Removes spaces, or the characters given first, from both ends.")
  static Expr trim(Invocation call) {
    return call.count() == 1
        ? call.call("btrim", call.argument(0))
        : call.call("btrim", call.argument(1), call.argument(0));
  }

  @Define({"ltrim(string)", "rtrim(string)"})
  static Expr trimSpaces(Invocation call) {
    return call.returning(DataType.STRING, Literal.ofString(" "), call.argument(0));
  }

  @Define(
      value = "ltrim(string, string): string",
      doc = "Removes spaces, or the characters given first, from the start.")
  static Bytes trimStart(Bytes characters, Bytes text) {
    int from = text.start();
    while (from < text.end()) {
      int next = Utf8.advance(text.data(), from, text.end(), 1);
      if (!contains(characters, Utf8.slice(text, from, next))) {
        break;
      }
      from = next;
    }
    return Utf8.slice(text, from, text.end());
  }

  @Define(
      value = "rtrim(string, string): string",
      doc = "Removes spaces, or the characters given first, from the end.")
  static Bytes trimEnd(Bytes characters, Bytes text) {
    int to = text.end();
    while (to > text.start()) {
      int previous = Utf8.previous(text.data(), text.start(), to);
      if (!contains(characters, Utf8.slice(text, previous, to))) {
        break;
      }
      to = previous;
    }
    return Utf8.slice(text, text.start(), to);
  }

  @Define(
      value = "ascii(string): int",
      doc = "The code point of the first character; 0 for an empty string.")
  static int ascii(Bytes text) {
    return text.length() == 0 ? 0 : substring(text, 1, 1).toString().codePointAt(0);
  }
}

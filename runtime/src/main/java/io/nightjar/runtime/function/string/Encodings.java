package io.nightjar.runtime.function.string;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.function.Functions;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.BadValue;
import io.nightjar.runtime.vector.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Conversions between text and bytes. */
public final class Encodings {
  private static final List<String> CHARSETS =
      List.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");

  private Encodings() {}

  @Define(value = "base64(binary): string", doc = "Encodes in Base64, in lines of 76 characters.")
  static Bytes toBase64(Bytes value) {
    return Bytes.of(Base64.getMimeEncoder().encode(value.toArray()));
  }

  @Define(value = "unbase64(string): binary", doc = "Decodes Base64, skipping other characters.")
  static Bytes fromBase64(Bytes text) {
    try {
      return Bytes.of(Base64.getMimeDecoder().decode(text.toArray()));
    } catch (IllegalArgumentException malformed) {
      throw new BadValue("malformed Base64");
    }
  }

  @Define(
      value = {"hex(binary): string", "hex(string): string"},
      doc = "A number or bytes in hexadecimal.")
  static String toHex(Bytes value) {
    return HexFormat.of().withUpperCase().formatHex(value.data(), value.start(), value.end());
  }

  @Define("hex(bigint): string")
  static String numberToHex(long value) {
    return Long.toHexString(value).toUpperCase(Locale.ROOT);
  }

  @Define(value = "unhex(string): binary", doc = "Decodes hexadecimal; NULL if it is malformed.")
  static @Nullable Bytes fromHex(String text) {
    return text.chars().allMatch(HexFormat::isHexDigit)
        ? Bytes.of(HexFormat.of().parseHex(text.length() % 2 == 0 ? text : "0" + text))
        : null;
  }

  @Define(
      value = "to_binary(string, string='hex'): binary",
      lenient = "try_to_binary",
      doc = "Decodes 'hex', 'base64' or 'utf-8'.")
  static Bytes toBinary(Bytes text, String format) {
    Bytes decoded =
        switch (format.toLowerCase(Locale.ROOT)) {
          case "hex" -> fromHex(text.toString());
          case "utf-8", "utf8" -> text;
          case "base64" ->
              text.toString().matches("[A-Za-z0-9+/\\s]*+(=\\s*){0,2}") ? fromBase64(text) : null;
          default -> throw new BadValue("a format other than 'hex', 'base64' or 'utf-8'");
        };
    if (decoded == null) {
      throw new BadValue("malformed text");
    }
    return decoded;
  }

  /** A character set given as an argument. */
  static final class Encoding {
    private final Charset charset;

    Encoding(String name) {
      if (!CHARSETS.contains(name.toUpperCase(Locale.ROOT))) {
        throw new UserException(
            "'" + name + "' is not a character set: use one of " + String.join(", ", CHARSETS));
      }
      charset = Charset.forName(name);
    }
  }

  @Define(
      value = "encode(string, string): binary",
      doc = "The bytes of a string in a character set.")
  static Bytes encode(String text, Encoding encoding) {
    try {
      ByteBuffer bytes = encoding.charset.newEncoder().encode(CharBuffer.wrap(text));
      return new Bytes(bytes.array(), bytes.arrayOffset(), bytes.limit());
    } catch (CharacterCodingException unmappable) {
      throw new BadValue("a character that the set lacks");
    }
  }

  @Define(
      value = "decode(binary, string): string",
      doc =
          "Reads bytes in a character set; or, with more arguments, the result after the first equal search value, else a default.")
  static String decode(Bytes value, Encoding encoding) {
    try {
      return encoding
          .charset
          .newDecoder()
          .decode(ByteBuffer.wrap(value.data(), value.start(), value.length()))
          .toString();
    } catch (CharacterCodingException malformed) {
      throw new BadValue("malformed bytes");
    }
  }

  @Define("decode(any, any, any, any...)")
  static Expr search(Invocation call) {
    List<Expr> branches = new ArrayList<>(call.arguments().subList(1, call.count()));
    for (int i = 0; i + 1 < branches.size(); i += 2) {
      branches.set(i, call.call(Forms.NULL_SAFE_EQUAL, call.argument(0), branches.get(i)));
    }
    return Functions.call(Forms.CASE, branches, call.session());
  }

  @Define(
      value = "is_valid_utf8(string): boolean",
      doc = "Whether the bytes of a string are valid UTF-8.")
  static boolean isValid(Bytes text) {
    return Bytes.of(text.toString()).equals(text);
  }

  @Define(
      value = "make_valid_utf8(string): string",
      doc = "Replaces bytes that are not UTF-8 by U+FFFD.")
  static String makeValid(String text) {
    return text;
  }

  @Define(
      value = "validate_utf8(string): string",
      lenient = "try_validate_utf8",
      doc = "The string, if it is valid UTF-8.")
  static Bytes validate(Bytes text) {
    if (!isValid(text)) {
      throw new BadValue("invalid UTF-8");
    }
    return text;
  }
}

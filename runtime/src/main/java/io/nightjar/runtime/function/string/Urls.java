package io.nightjar.runtime.function.string;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.kernel.BadValue;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** Functions of URLs. */
public final class Urls {
  private Urls() {}

  @Define(value = "url_encode(string): string", doc = "Encodes as a form value.")
  static String encode(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  @Define(
      value = "url_decode(string): string",
      lenient = "try_url_decode",
      doc = "Decodes a form value.")
  static String decode(String text) {
    try {
      return URLDecoder.decode(text, UTF_8);
    } catch (IllegalArgumentException malformed) {
      throw new BadValue("a malformed percent escape");
    }
  }

  @Define(
      value = "parse_url(string, string): string",
      lenient = "try_parse_url",
      doc =
          "The PROTOCOL, HOST, PATH, QUERY, REF, FILE, AUTHORITY or USERINFO of a URL, or one parameter of its QUERY.")
  static @Nullable String part(String text, String part) {
    URI url;
    try {
      url = new URI(text);
    } catch (URISyntaxException malformed) {
      throw new BadValue("a malformed URL");
    }
    return switch (part) {
      case "PROTOCOL" -> url.getScheme();
      case "HOST" -> url.getHost();
      case "PATH" -> url.getRawPath();
      case "QUERY" -> url.getRawQuery();
      case "REF" -> url.getRawFragment();
      case "FILE" ->
          url.getRawQuery() == null ? url.getRawPath() : url.getRawPath() + "?" + url.getRawQuery();
      case "AUTHORITY" -> url.getRawAuthority();
      case "USERINFO" -> url.getRawUserInfo();
      default -> null;
    };
  }

  /** The name of a query parameter, which Spark takes as a regular expression. */
  static final class ParameterName {
    private final Regex regex;

    ParameterName(String name) {
      regex = new Regex("(&|^)" + name + "=([^&]*)");
    }
  }

  @Define("parse_url(string, string, string): string")
  static @Nullable String parameter(String text, String part, ParameterName name) {
    String query = part.equals("QUERY") ? part(text, part) : null;
    return query != null && Matching.matches(query, name.regex) ? name.regex.group(2) : null;
  }
}

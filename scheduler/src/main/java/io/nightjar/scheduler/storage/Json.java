package io.nightjar.scheduler.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.catalog.JsonObject;
import java.io.IOException;

/** JSON as znodes and the scheduler's files hold it. */
public final class Json {
  private Json() {}

  public static JsonObject parse(String text) throws IOException {
    return JsonObject.parse(text.getBytes(UTF_8));
  }

  public static String print(JsonObject json) throws IOException {
    return new String(json.toBytes(), UTF_8);
  }

  public static void requireVersion(JsonObject json, int version, String what) throws IOException {
    if (json.number("version") != version) {
      throw new IOException(
          "%s has format version %d, and this Nightjar reads version %d"
              .formatted(what, json.number("version"), version));
    }
  }
}

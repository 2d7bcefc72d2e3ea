package io.nightjar.stages.hadoop;

import io.nightjar.runtime.error.UserException;
import org.apache.hadoop.conf.Configuration;

/** Reads settings that users give. */
public final class Settings {
  private Settings() {}

  /** A whole number within bounds. Any other value is refused by name. */
  public static long number(
      Configuration configuration, String key, long fallback, long least, long most) {
    String text = configuration.getTrimmed(key);
    if (text == null) {
      return fallback;
    }
    long value = text.matches("\\d{1,18}") ? Long.parseLong(text) : -1;
    if (value < least || value > most) {
      throw new UserException(
          key + " is '" + text + "'; give a whole number from " + least + " to " + most);
    }
    return value;
  }
}

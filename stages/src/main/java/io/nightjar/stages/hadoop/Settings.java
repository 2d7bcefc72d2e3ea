package io.nightjar.stages.hadoop;

import io.nightjar.runtime.error.UserException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Reads settings that users give. */
public final class Settings {
  public static final String LOCAL_SLOTS = "nightjar.local.slots";
  public static final String CLUSTER_SLOTS = "nightjar.cluster.slots";
  public static final String CONTAINER_MEGABYTES = "nightjar.cluster.task.memory.mb";
  public static final String UBER_BYTES = "nightjar.cluster.uber.bytes";
  public static final List<String> KEYS =
      List.of(LOCAL_SLOTS, CLUSTER_SLOTS, CONTAINER_MEGABYTES, UBER_BYTES);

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

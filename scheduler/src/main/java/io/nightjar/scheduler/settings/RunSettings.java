package io.nightjar.scheduler.settings;

import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.compiler.cost.Coefficients;
import io.nightjar.runtime.error.UserException;
import io.nightjar.stages.hadoop.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.util.StringUtils.TraditionalBinaryPrefix;

/** Nightjar's and Hadoop's settings. A value that cannot be read is an error that names it. */
public final class RunSettings {
  private static final Pattern DURATION = Pattern.compile("(\\d{1,9})\\s*(ms|s|m|h|d)");

  private final Configuration configuration;

  public RunSettings(Configuration configuration) {
    this.configuration = configuration;
  }

  /** These settings with some replaced. */
  public RunSettings with(Map<String, String> overrides) {
    if (overrides.isEmpty()) {
      return this;
    }
    Configuration copy = new Configuration(configuration);
    overrides.forEach(copy::set);
    return new RunSettings(copy);
  }

  /** What is wrong with a key that claims to be Nightjar's, if it is not. */
  public static Optional<String> misspelling(String key) {
    if (!key.startsWith("nightjar.")) {
      return Optional.empty();
    }
    List<String> known = new ArrayList<>(Settings.KEYS);
    Arrays.stream(Setting.values()).map(Setting::key).forEach(known::add);
    Arrays.stream(Coefficient.values()).map(Coefficient::key).forEach(known::add);
    return known.contains(key)
        ? Optional.empty()
        : Optional.of("There is no setting " + key + Suggestions.didYouMean(key, known));
  }

  public Configuration hadoop() {
    return configuration;
  }

  public Optional<String> text(Setting setting) {
    String value = configuration.getTrimmed(setting.key(), "");
    return Optional.of(value.isEmpty() ? setting.defaultValue() : value)
        .filter(text -> !text.isEmpty());
  }

  /** The items of a comma-separated value. */
  public List<String> list(Setting setting) {
    return List.of(configuration.getTrimmedStrings(setting.key()));
  }

  public boolean isOn(Setting setting) {
    String value = text(setting).orElse("");
    if (!value.matches("(?i)on|off")) {
      throw invalid(setting, "on or off");
    }
    return value.equalsIgnoreCase("on");
  }

  public Coefficients coefficients() {
    Map<String, String> values = new HashMap<>();
    for (Coefficient coefficient : Coefficient.values()) {
      String value = configuration.getTrimmed(coefficient.key(), "");
      if (!value.isEmpty()) {
        values.put(coefficient.key(), value);
      }
    }
    return Coefficients.DEFAULT.with(values);
  }

  public int count(Setting setting) {
    String value = text(setting).orElse("");
    if (!value.matches("[1-9]\\d{0,8}")) {
      throw invalid(setting, "a whole number above zero");
    }
    return Integer.parseInt(value);
  }

  public long bytes(Setting setting) {
    String value = text(setting).orElse("");
    if (!value.matches("(?i)\\d{1,18}|\\d{1,6}[kmgt]")) {
      throw invalid(setting, "a size such as 65536, 64k, 512m or 2g");
    }
    return TraditionalBinaryPrefix.string2long(value);
  }

  public Duration duration(Setting setting) {
    Matcher matcher = DURATION.matcher(text(setting).orElse(""));
    if (!matcher.matches()) {
      throw invalid(setting, "a time with its unit, such as 500ms, 30s, 10m, 2h or 7d");
    }
    long amount = Long.parseLong(matcher.group(1));
    return switch (matcher.group(2)) {
      case "ms" -> Duration.ofMillis(amount);
      case "s" -> Duration.ofSeconds(amount);
      case "m" -> Duration.ofMinutes(amount);
      case "h" -> Duration.ofHours(amount);
      default -> Duration.ofDays(amount);
    };
  }

  private UserException invalid(Setting setting, String wanted) {
    return new UserException(
        setting.key() + " is '" + text(setting).orElse("") + "': set it to " + wanted);
  }
}

package io.nightjar.compiler.cost;

import io.nightjar.runtime.error.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/** A value for each {@link Coefficient}, in their order. */
public record Coefficients(List<Double> nanos) {
  public static final Coefficients DEFAULT = of(Coefficient::defaultNanos);

  public static Coefficients of(ToDoubleFunction<Coefficient> value) {
    List<Double> nanos = new ArrayList<>();
    for (Coefficient coefficient : Coefficient.values()) {
      nanos.add(value.applyAsDouble(coefficient));
    }
    return new Coefficients(List.copyOf(nanos));
  }

  @SuppressWarnings("EnumOrdinal") // The order is never stored.
  public double get(Coefficient coefficient) {
    return nanos.get(coefficient.ordinal());
  }

  /** These values, with those replaced whose settings are given. */
  public Coefficients with(Map<String, String> settings) {
    return of(
        coefficient -> {
          String value = settings.get(coefficient.key());
          return value == null ? get(coefficient) : parse(coefficient, value);
        });
  }

  /** The settings that turn the defaults into these values. */
  public Map<String, String> toSettings() {
    Map<String, String> settings = new TreeMap<>();
    for (Coefficient coefficient : Coefficient.values()) {
      if (get(coefficient) != coefficient.defaultNanos()) {
        settings.put(coefficient.key(), Double.toString(get(coefficient)));
      }
    }
    return settings;
  }

  private static double parse(Coefficient coefficient, String value) {
    if (!value.strip().matches("\\d{1,18}(\\.\\d{1,30})?([eE]([+]?[01]?\\d|-\\d{1,3}))?")) {
      throw new UserException(
          coefficient.key() + " is '" + value + "': set it to nanoseconds, such as 0.5, 30 or 3e7");
    }
    return Double.parseDouble(value);
  }
}

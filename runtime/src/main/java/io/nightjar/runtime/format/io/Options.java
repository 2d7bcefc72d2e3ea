package io.nightjar.runtime.format.io;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.FormatSpec;
import java.util.Locale;
import java.util.Optional;

/** Typed access to a format's options. Names are spelled as the documentation has them. */
public final class Options {
  private final FormatSpec spec;

  public Options(FormatSpec spec) {
    this.spec = spec;
  }

  /** The value under the first of the names that is set. */
  public Optional<String> find(String... names) {
    for (String name : names) {
      String value = spec.options().get(name.toLowerCase(Locale.ROOT));
      if (value != null) {
        return Optional.of(value);
      }
    }
    return Optional.empty();
  }

  public String text(String name, String fallback) {
    return find(name).orElse(fallback);
  }

  public boolean flag(String name, boolean fallback) {
    return choice(name, String.valueOf(fallback), "true", "false").equals("true");
  }

  public int count(String name, int fallback) {
    String value = text(name, String.valueOf(fallback)).strip();
    if (!value.matches("\\d{1,9}")) {
      throw invalid(name, "use a whole number");
    }
    return Integer.parseInt(value);
  }

  /** The one of the choices that the option names, in any case. */
  public String choice(String name, String fallback, String... choices) {
    String value = text(name, fallback).strip();
    for (String choice : choices) {
      if (choice.equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw invalid(name, "use " + String.join(" or ", choices));
  }

  /** Refuses options that would change rows and are not supported. */
  public void refuse(String... names) {
    for (String name : names) {
      if (find(name).isPresent()) {
        throw invalid(name, "remove this option");
      }
    }
  }

  /** Refuses options of which only one value is supported. */
  public void refuseUnless(String supported, String... names) {
    for (String name : names) {
      choice(name, supported, supported);
    }
  }

  public UserException invalid(String name, String advice) {
    return new UserException(
        "%s option %s = '%s' is not supported: %s"
            .formatted(spec.name(), name, text(name, ""), advice));
  }
}

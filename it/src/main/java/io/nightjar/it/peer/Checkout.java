package io.nightjar.it.peer;

import java.nio.file.Path;

/** The source tree that the tools and tests run from. */
public record Checkout(Path root) {
  /** The launchers name it in {@code nightjar.home}; tests run in its {@code it} folder. */
  public static Checkout current() {
    return new Checkout(
        Path.of(System.getProperty("nightjar.home", "..")).toAbsolutePath().normalize());
  }

  /** The {@code java} command of this JVM. */
  public static String java() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }
}

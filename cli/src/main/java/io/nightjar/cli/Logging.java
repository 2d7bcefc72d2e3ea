package io.nightjar.cli;

import org.apache.log4j.Level;
import org.apache.log4j.LogManager;

/** Libraries' logs are off, as {@code log4j.properties} says, unless they are asked for. */
final class Logging {
  private Logging() {}

  static void configure(boolean verbose) {
    if (verbose) {
      LogManager.getRootLogger().setLevel(Level.WARN);
      // Its client warns, with a trace, whenever an embedded host leaves.
      LogManager.getLogger("org.apache.zookeeper").setLevel(Level.ERROR);
      LogManager.getLogger("io.nightjar").setLevel(Level.INFO);
    }
  }
}

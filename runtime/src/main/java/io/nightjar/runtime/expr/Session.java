package io.nightjar.runtime.expr;

import java.io.Serializable;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * What a statement pins so that every task, retry and resume computes the same values.
 *
 * @param ansi whether overflow, bad casts and division by zero are errors
 * @param startMicros the value of {@code current_timestamp()}
 * @param lastMapKeyWins whether a repeated map key takes its last value, instead of being an error
 */
public record Session(
    ZoneId zone, boolean ansi, long startMicros, long randomSeed, boolean lastMapKeyWins)
    implements Serializable {
  /** The default settings, with the clock at the epoch. */
  public static final Session DEFAULT = new Session(ZoneOffset.UTC, true, 0, 0);

  public Session(ZoneId zone, boolean ansi, long startMicros, long randomSeed) {
    this(zone, ansi, startMicros, randomSeed, false);
  }

  public Session withAnsi(boolean newAnsi) {
    return new Session(zone, newAnsi, startMicros, randomSeed, lastMapKeyWins);
  }
}

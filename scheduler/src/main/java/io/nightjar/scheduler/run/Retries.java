package io.nightjar.scheduler.run;

import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import java.time.Duration;

/** The budget of one piece of work for faults of its surroundings. */
final class Retries {
  private static final int MAX_DOUBLINGS = 20;

  private final int attempts;
  private final Duration firstBackoff;
  private final Duration longestBackoff;
  private final RunLog log;
  private int failures;

  Retries(RunSettings settings, RunLog log) {
    attempts = settings.count(Setting.RETRY_ATTEMPTS);
    firstBackoff = settings.duration(Setting.RETRY_BACKOFF);
    longestBackoff = settings.duration(Setting.RETRY_BACKOFF_MAX);
    this.log = log;
  }

  /** Counts a failure, and gives the time to wait before the next attempt. */
  Duration afterFailure(String work, Exception cause) throws GaveUpException {
    String reason = Ending.describe(cause);
    if (++failures >= attempts) {
      throw new GaveUpException(
          "%s failed %s: %s".formatted(work, attempts == 1 ? "once" : attempts + " times", reason),
          cause);
    }
    log.notice("%s failed (attempt %d of %d): %s".formatted(work, failures, attempts, reason));
    Duration backoff = firstBackoff.multipliedBy(1L << Math.min(failures - 1, MAX_DOUBLINGS));
    return backoff.compareTo(longestBackoff) < 0 ? backoff : longestBackoff;
  }
}

package io.nightjar.it.chaos;

import io.nightjar.it.chaos.RunWatcher.Activity;
import io.nightjar.it.process.Command;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A moment at which to kill a process, told by its progress, so that none falls in the JVM's start
 * however fast the machine is.
 *
 * @param occurrence how often the process must have begun the activity
 * @param delay how long to wait after that
 */
record Ambush(Activity activity, int occurrence, Duration delay) {
  private static final Duration POLL = Duration.ofMillis(4);
  private static final int MAX_OCCURRENCE = 2;
  private static final int MAX_DELAY_MILLIS = 160;

  /** Publishing is the shortest part of a statement, and has the most that can go wrong. */
  private static final List<Activity> ODDS =
      List.of(
          Activity.RECOVERING,
          Activity.PLANNING,
          Activity.COMPUTING,
          Activity.COMPUTING,
          Activity.AFTER_STAGE,
          Activity.PUBLISHING,
          Activity.PUBLISHING,
          Activity.PUBLISHING,
          Activity.PUBLISHING,
          Activity.PUBLISHING);

  static Ambush draw(Random random) {
    Activity activity = ODDS.get(random.nextInt(ODDS.size()));
    int occurrence = activity == Activity.RECOVERING ? 1 : 1 + random.nextInt(MAX_OCCURRENCE);
    // Short delays are likelier, since a step takes from a millisecond to a tenth of a second.
    long delay = Math.round(Math.pow(random.nextDouble(), 2) * MAX_DELAY_MILLIS);
    return new Ambush(activity, occurrence, Duration.ofMillis(delay));
  }

  /** Returns at the moment, or with false if the process ends before it. */
  boolean await(Command command, RunWatcher watcher) throws IOException, InterruptedException {
    if (!command.runsUntil(() -> hasBegun(watcher), POLL)) {
      return false;
    }
    Thread.sleep(delay.toMillis());
    return true;
  }

  private boolean hasBegun(RunWatcher watcher) throws IOException {
    List<Activity> seen = watcher.activities();
    return activity == Activity.PUBLISHING
        ? Collections.frequency(seen, Activity.AFTER_STAGE) >= occurrence && watcher.hasFence()
        : Collections.frequency(seen, activity) >= occurrence;
  }
}

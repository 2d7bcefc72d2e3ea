package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** Waits that fail a test instead of hanging it. */
final class Waiting {
  private static final long PATIENCE_SECONDS = 120;

  private Waiting() {}

  static void until(CountDownLatch latch) {
    until(() -> latch.await(PATIENCE_SECONDS, TimeUnit.SECONDS));
  }

  static void until(Callable<Boolean> condition) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
    try {
      while (!condition.call()) {
        assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
        Thread.sleep(5);
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static <T> T result(Future<T> work) throws Exception {
    return work.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }
}

package io.nightjar.scheduler.run;

import io.nightjar.scheduler.storage.DurableSteps;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiPredicate;

/** Stops a whole process, on all its threads, at one of its durable steps. */
final class Breakpoint implements DurableSteps {
  private final BiPredicate<String, String> isHere;
  private final boolean fatal;
  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch woken = new CountDownLatch(1);
  private volatile String place = "";

  /** As with {@code kill -9}, no handler of the process gets another step done. */
  static final class Death extends Error {
    private static final long serialVersionUID = 1L;
  }

  private Breakpoint(BiPredicate<String, String> isHere, boolean fatal) {
    this.isHere = isHere;
    this.fatal = fatal;
  }

  static Breakpoint killing(BiPredicate<String, String> isHere) {
    return new Breakpoint(isHere, true);
  }

  static Breakpoint pausing(BiPredicate<String, String> isHere) {
    return new Breakpoint(isHere, false);
  }

  static BiPredicate<String, String> step(int number) {
    AtomicInteger steps = new AtomicInteger();
    return (action, subject) -> steps.incrementAndGet() == number;
  }

  /** The first step of a kind whose subject holds a match. */
  static BiPredicate<String, String> first(String wanted, String pattern) {
    return (action, subject) -> action.equals(wanted) && subject.matches("(?s).*" + pattern + ".*");
  }

  @Override
  public void before(String action, Object subject) {
    synchronized (this) {
      if (!wasReached() && isHere.test(action, subject.toString())) {
        place = action + " " + subject;
        reached.countDown();
      }
    }
    if (wasReached() && fatal) {
      throw new Death();
    } else if (wasReached()) {
      Waiting.until(woken);
    }
  }

  boolean wasReached() {
    return reached.getCount() == 0;
  }

  void awaitReached() {
    Waiting.until(reached);
  }

  void wake() {
    woken.countDown();
  }

  @Override
  public String toString() {
    return place;
  }
}

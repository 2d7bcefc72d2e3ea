package io.nightjar.scheduler.storage;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Background threads, none of which keeps a JVM alive. */
public final class Threads {
  /** Long chains of operators and joins are compiled by recursion. */
  private static final long STACK_BYTES = 256L << 20;

  private Threads() {}

  /** Work that is tried again at its next turn if it fails. */
  public interface Chore {
    void run() throws IOException, InterruptedException;
  }

  public static ScheduledExecutorService timer(String name) {
    return Executors.newSingleThreadScheduledExecutor(work -> daemon(name, work));
  }

  public static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(null, work, name, STACK_BYTES);
    thread.setDaemon(true);
    return thread;
  }

  /** Starts work on a thread of its own. */
  public static <T> Future<T> start(String name, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    daemon(name, task).start();
    return task;
  }

  /** The result of {@link #start}, or whatever the work threw. */
  public static <T> T join(Future<T> work) throws IOException, InterruptedException {
    try {
      return work.get();
    } catch (ExecutionException e) {
      throw rethrow(e);
    }
  }

  /** Throws what another thread threw, or gives it to be thrown if it is a checked one. */
  public static IOException rethrow(ExecutionException wrapper) {
    if (wrapper.getCause() instanceof IOException failure) {
      return failure;
    } else if (wrapper.getCause() instanceof RuntimeException failure) {
      throw failure;
    } else if (wrapper.getCause() instanceof Error failure) {
      throw failure;
    }
    throw new IllegalStateException(wrapper);
  }

  /** Repeats a chore until the timer is shut down. */
  @SuppressWarnings("FutureReturnValueIgnored")
  public static void repeat(
      ScheduledExecutorService timer, Duration delay, Duration period, Chore chore) {
    timer.scheduleWithFixedDelay(
        () -> attempt(chore), delay.toMillis(), period.toMillis(), TimeUnit.MILLISECONDS);
  }

  /** Does a chore whose failure must not fail the caller. */
  public static void attempt(Chore chore) {
    try {
      chore.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(Threads.class).warn("Upkeep failed, and is left for later", e);
    }
  }
}

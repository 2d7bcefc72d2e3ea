package io.nightjar.scheduler.run;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Tells the threads that work on a run to stop. They notice between steps. */
public final class StopSignal {
  private final CountDownLatch raised = new CountDownLatch(1);
  private final AtomicReference<@Nullable Reason> reason = new AtomicReference<>();

  private final Set<StopSignal> children = Collections.newSetFromMap(new WeakHashMap<>());

  /** Why a run stops. */
  public enum Reason {
    /** A person wants it stopped: its jobs are killed, and no standby takes it up. */
    CANCELLED,
    /** This process gives it up, or has lost it: jobs on a cluster go on, for the next owner. */
    HANDED_OVER
  }

  /** Unwinds a thread that has noticed the signal. */
  static final class Stopped extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Stopped() {
      super("The run was stopped", null, false, false);
    }
  }

  /** The first reason stands. */
  public synchronized void raise(Reason why) {
    reason.compareAndSet(null, why);
    raised.countDown();
    children.forEach(child -> child.raise(why));
  }

  /** A signal that is raised with this one, and can also be raised alone. */
  synchronized StopSignal child() {
    StopSignal signal = new StopSignal();
    children.add(signal);
    reason().ifPresent(signal::raise);
    return signal;
  }

  Optional<Reason> reason() {
    return Optional.ofNullable(reason.get());
  }

  void check() {
    if (reason.get() != null) {
      throw new Stopped();
    }
  }

  /** Waits for a time, and says whether the signal came first. */
  boolean await(Duration time) throws InterruptedIOException {
    try {
      return raised.await(time.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting");
    }
  }
}

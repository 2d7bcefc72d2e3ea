package io.nightjar.scheduler.run;

import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.job.StageRunner;
import io.nightjar.stages.manifest.Manifest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.function.Predicate;

/** A job that stands still until it is let go or killed. */
final class HeldJob implements StageJob {
  private final StageAttempt attempt;
  private final StageRunner runner;
  private final CountDownLatch released = new CountDownLatch(1);
  private volatile boolean killed;

  private HeldJob(StageAttempt attempt, StageRunner runner) {
    this.attempt = attempt;
    this.runner = runner;
  }

  /** Holds the first job that a test picks, and lets the rest run. */
  static final class Trap implements Machine.Jobs {
    private final Predicate<StageAttempt> picks;
    private volatile HeldJob held;

    Trap(Predicate<StageAttempt> picks) {
      this.picks = picks;
    }

    static Trap forStatement(int number) {
      return new Trap(attempt -> attempt.name().contains(" statement " + number + " "));
    }

    @Override
    public synchronized StageJob start(StageAttempt attempt, StageRunner runner)
        throws IOException {
      if (held == null && picks.test(attempt)) {
        held = new HeldJob(attempt, runner);
        return held;
      }
      return runner.start(attempt);
    }

    HeldJob caught() {
      Waiting.until(() -> held != null);
      return held;
    }
  }

  void release() {
    released.countDown();
  }

  boolean wasKilled() {
    return killed;
  }

  @Override
  public String id() {
    return "held";
  }

  @Override
  public double progress() {
    return 0;
  }

  @Override
  public Manifest await() throws StageFailure, InterruptedException {
    released.await();
    if (killed) {
      throw new StageFailure(StageFailure.Kind.KILLED, "killed");
    }
    try {
      return runner.start(attempt).await();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void kill() {
    killed = true;
    release();
  }
}

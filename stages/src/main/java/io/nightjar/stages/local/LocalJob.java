package io.nightjar.stages.local;

import static java.util.Objects.requireNonNull;

import io.nightjar.stages.hadoop.ClassLoaderScope;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.task.Failures;
import io.nightjar.stages.task.JobPlan;
import io.nightjar.stages.task.TaskHost;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A job on Hadoop's local runner, as its tasks and its submitter see it.
 *
 * <p>No failure is thrown at Hadoop, which would drop its cause, run the remaining tasks anyway and
 * leak the task's reporting thread. The first one is kept here, and all later work is skipped.
 */
final class LocalJob extends TaskHost implements StageJob {
  // How long a failed job waits for its tasks to notice, so that its directory is left alone after.
  private static final long STOP_SECONDS = 5;

  private final String id;
  private final Path temporaryDirectory;
  private final MachineShares shares;
  private final LocalShuffle shuffle;
  private final AtomicInteger finishedTasks = new AtomicInteger();
  private final CountDownLatch decided = new CountDownLatch(1);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final Set<Thread> taskThreads = new HashSet<>();
  private final Lock admission = new ReentrantLock();
  private volatile boolean admitted;
  private volatile @Nullable Manifest manifest;
  private volatile @Nullable StageFailure failure;

  LocalJob(
      String id,
      JobPlan plan,
      Configuration configuration,
      Path temporaryDirectory,
      MachineShares shares)
      throws IOException {
    super(plan, configuration);
    this.id = id;
    this.temporaryDirectory = temporaryDirectory;
    this.shares = shares;
    shuffle = new LocalShuffle(temporaryDirectory.resolve("shuffle"), plan.reducers());
  }

  LocalShuffle shuffle() {
    return shuffle;
  }

  boolean hasEnded() {
    return ended.getCount() == 0;
  }

  @Override
  public Path spillRoot() {
    return temporaryDirectory;
  }

  @Override
  public void runTask(String taskAttemptId, Work work) {
    if (!enter()) {
      return;
    }
    try (ClassLoaderScope ignored = new ClassLoaderScope(LocalJob.class.getClassLoader())) {
      admit();
      shares.acquireTask();
      try {
        work.run();
      } finally {
        shares.releaseTask();
      }
      finishedTasks.incrementAndGet();
    } catch (IOException | InterruptedException | RuntimeException | Error e) {
      fail(Failures.of(e));
    } finally {
      leave();
    }
  }

  @Override
  public void runCommit(String id, Work work) {
    if (failure == null) {
      try (ClassLoaderScope ignored = new ClassLoaderScope(LocalJob.class.getClassLoader())) {
        work.run();
      } catch (IOException | RuntimeException | Error e) {
        fail(Failures.of(e));
      }
    }
  }

  private synchronized boolean enter() {
    return failure == null && taskThreads.add(Thread.currentThread());
  }

  private synchronized void leave() {
    taskThreads.remove(Thread.currentThread());
    // Hadoop's own work on this thread must not see an interrupt that was meant for the task.
    Thread.interrupted();
  }

  private void admit() throws InterruptedException {
    admission.lockInterruptibly();
    try {
      if (!admitted) {
        shares.acquireJob();
        admitted = true;
      }
    } finally {
      admission.unlock();
    }
  }

  private synchronized void fail(StageFailure cause) {
    if (failure == null && manifest == null) {
      failure = cause;
      taskThreads.forEach(Thread::interrupt);
      decided.countDown();
    }
  }

  @Override
  public void jobCommitted(Manifest committed) {
    manifest = committed;
  }

  @Override
  public void jobEnded() {
    if (manifest == null) {
      fail(
          new StageFailure(
              StageFailure.Kind.SURROUNDINGS,
              "Hadoop's local runner gave up job "
                  + id
                  + "; check "
                  + temporaryDirectory.getParent()
                  + " for space, and see the log for the cause"));
      discardOutput();
    }
    IOUtils.closeStream(shuffle);
    FileUtil.fullyDelete(temporaryDirectory.toFile());
    if (admitted) {
      shares.releaseJob();
    }
    ended.countDown();
    decided.countDown();
  }

  /** If it has filled the disk, it would keep out the next attempt and every other run. */
  private void discardOutput() {
    try {
      files().discard();
    } catch (IOException e) {
      LoggerFactory.getLogger(LocalJob.class)
          .warn("The files of failed job {} stay until its statement ends", id, e);
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public double progress() {
    return (double) finishedTasks.get() / (plan().splits().size() + plan().reducers());
  }

  @Override
  public Manifest await() throws StageFailure, InterruptedException {
    decided.await();
    ended.await(STOP_SECONDS, TimeUnit.SECONDS);
    StageFailure cause = failure;
    if (cause != null) {
      throw cause;
    }
    return requireNonNull(manifest);
  }

  @Override
  public void kill() {
    fail(new StageFailure(StageFailure.Kind.KILLED, "job " + id + " was killed"));
  }
}

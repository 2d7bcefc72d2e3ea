package io.nightjar.stages.local;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Divides this JVM's cores and heap among the tasks of all its jobs. Hadoop's local runner gives
 * each job threads of its own, and no limit across them.
 *
 * <p>Operators get 40% of the heap and shuffled blocks 15%. The rest is for buffers, broadcast
 * tables and the collector's young generation.
 */
final class MachineShares {
  private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();
  private static final long OPERATOR_BYTES = HEAP_BYTES / 100 * 40;
  private static final long MIN_TASK_BYTES = 64 << 20;
  private static final int WHOLE = 1 << 20;
  // A job keeps its broadcast tables between its tasks, so the jobs under way are limited too.
  private static final int JOBS_PER_SLOT = 2;

  private static final Semaphore TASKS = new Semaphore(WHOLE, true);
  private static final Semaphore JOBS = new Semaphore(WHOLE * JOBS_PER_SLOT, true);
  private static final AtomicLong SHUFFLE_BYTES_FREE = new AtomicLong(HEAP_BYTES / 100 * 15);

  private final int slots;

  MachineShares(int slots) {
    this.slots = slots;
  }

  static int defaultSlots() {
    int cores = Runtime.getRuntime().availableProcessors();
    return (int) Math.max(1, Math.min(cores, OPERATOR_BYTES / MIN_TASK_BYTES));
  }

  int slots() {
    return slots;
  }

  long taskMemoryBytes() {
    return OPERATOR_BYTES / slots;
  }

  void acquireTask() throws InterruptedException {
    TASKS.acquire(WHOLE / slots);
  }

  void releaseTask() {
    TASKS.release(WHOLE / slots);
  }

  void acquireJob() throws InterruptedException {
    JOBS.acquire(WHOLE / slots);
  }

  void releaseJob() {
    JOBS.release(WHOLE / slots);
  }

  static boolean tryReserveShuffle(long bytes) {
    return SHUFFLE_BYTES_FREE.getAndUpdate(free -> free >= bytes ? free - bytes : free) >= bytes;
  }

  static void releaseShuffle(long bytes) {
    SHUFFLE_BYTES_FREE.addAndGet(bytes);
  }
}

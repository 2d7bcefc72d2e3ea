package io.nightjar.runtime.memory;

/** The bytes that one task's operators may hold between them. It belongs to the task's thread. */
public final class MemoryBudget {
  /**
   * Whatever the others hold, an operator may have one part in so many, or it would spill rows
   * singly.
   */
  private static final int GUARANTEED_PARTS = 8;

  private final long limitBytes;
  private long reservedBytes;

  public MemoryBudget(long limitBytes) {
    this.limitBytes = limitBytes;
  }

  public long limitBytes() {
    return limitBytes;
  }

  public long reservedBytes() {
    return reservedBytes;
  }

  /** A new, empty claim on the budget. */
  public Reservation newReservation() {
    return new Reservation();
  }

  /** What one operator holds. Closing it gives that back. */
  public final class Reservation implements AutoCloseable {
    private long bytes;

    private Reservation() {}

    public long bytes() {
      return bytes;
    }

    /** The most that {@link #tryResize} would grant now. */
    public long availableBytes() {
      long free = Math.max(0, limitBytes - reservedBytes);
      return Math.max(bytes + free, limitBytes / GUARANTEED_PARTS);
    }

    /** Claims a new total if it fits. If not, nothing changes and the operator should spill. */
    public boolean tryResize(long totalBytes) {
      if (totalBytes > availableBytes()) {
        return false;
      }
      resize(totalBytes);
      return true;
    }

    /** Claims a new total whether or not it fits, for what cannot be spilled. */
    public void resize(long totalBytes) {
      reservedBytes += totalBytes - bytes;
      bytes = totalBytes;
    }

    @Override
    public void close() {
      resize(0);
    }
  }
}

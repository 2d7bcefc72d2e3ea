package io.nightjar.it.process;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that was started, with the files that take its output. */
public record Command(Process process, Path outputFile, Path errorFile) {
  /** The exit status after {@code kill -9}. */
  public static final int KILLED = 137;

  private static final Duration PATIENCE = Duration.ofMinutes(10);

  /** Something to wait for. */
  public interface Condition {
    boolean holds() throws IOException, InterruptedException;
  }

  /** Waits for its end. */
  public int status() throws IOException, InterruptedException {
    runsUntil(() -> false, PATIENCE);
    return process.exitValue();
  }

  public String errors() throws IOException {
    return Files.readString(errorFile);
  }

  /** What it printed, once it has succeeded. */
  public String output() throws IOException, InterruptedException {
    if (status() != 0) {
      throw failure("exited with " + status());
    }
    return Files.readString(outputFile);
  }

  /** Waits for a condition, or returns false if the process ends first. */
  public boolean runsUntil(Condition condition, Duration poll)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    while (!condition.holds()) {
      if (process.waitFor(poll.toMillis(), TimeUnit.MILLISECONDS)) {
        return false;
      } else if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw failure("seems to hang");
      }
    }
    return true;
  }

  /** Waits for a condition, which must come about while the process runs. */
  public void await(String what, Condition condition) throws IOException, InterruptedException {
    if (!runsUntil(condition, Duration.ofMillis(100))) {
      throw failure("exited with " + status() + " before " + what);
    }
  }

  /** Sends a signal, such as {@code STOP}. */
  public void signal(String name) throws IOException, InterruptedException {
    Process kill =
        new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", name, Long.toString(process.pid()))
            .start();
    if (kill.waitFor() != 0) {
      throw failure("could not be sent " + name);
    }
  }

  /** Does {@code kill -9} to it and to all that it started. */
  public void killWithDescendants() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  private IOException failure(String what) throws IOException {
    return new IOException(
        "Process %d %s. %s says: %s".formatted(process.pid(), what, errorFile, errors().strip()));
  }
}

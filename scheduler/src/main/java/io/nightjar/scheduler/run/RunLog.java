package io.nightjar.scheduler.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Clock;
import java.time.Instant;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one owner of a run did, in a file of the run's directory. No failure to log fails a run. */
final class RunLog implements Closeable {
  static final String FILE_PREFIX = "log-";
  private static final Logger LOG = LoggerFactory.getLogger(RunLog.class);

  private final Clock clock;
  private final RunObserver observer;
  private final FSDataOutputStream output;

  RunLog(Services services, Path runDirectory, RunObserver observer) throws IOException {
    clock = services.clock();
    this.observer = observer;
    Path file = new Path(runDirectory, FILE_PREFIX + clock.millis() + "-" + Tokens.next());
    output = file.getFileSystem(services.settings().hadoop()).create(file);
  }

  /** Logs a line that the observer should see too. */
  void notice(String message) {
    observer.notice(message);
    note(message);
  }

  void note(String message) {
    LOG.info("{}", message);
    byte[] line = (Instant.ofEpochMilli(clock.millis()) + " " + message + "\n").getBytes(UTF_8);
    Threads.attempt(() -> append(line));
  }

  void trace(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    note(trace.toString().stripTrailing());
  }

  private synchronized void append(byte[] line) throws IOException {
    output.write(line);
    output.hflush();
  }

  @Override
  public synchronized void close() {
    Threads.attempt(output::close);
  }
}

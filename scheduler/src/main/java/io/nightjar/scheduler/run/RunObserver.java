package io.nightjar.scheduler.run;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Whoever waits for a run: it is given the rows, and told how things are going. */
public interface RunObserver {
  /** Nobody is there. Rows are kept for whoever asks later. */
  RunObserver ABSENT = new RunObserver() {};

  /** Where the rows of queries go, if anywhere. */
  default Optional<ResultPrinter> printer() {
    return Optional.empty();
  }

  /** Something that explains a delay, such as a retry or a wait for another run. */
  default void notice(String message) {}

  /** One line on what is happening now, in place of the last; empty when nothing is. */
  default void progress(String line) {}

  /** Shows the results of queries, each in full and flushed before the next. */
  interface ResultPrinter {
    BatchSink rows(List<Field> fields, Session session) throws IOException;

    void plan(List<String> lines) throws IOException;
  }
}

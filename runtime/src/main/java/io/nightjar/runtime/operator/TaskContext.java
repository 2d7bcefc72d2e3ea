package io.nightjar.runtime.operator;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.Source;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What the task around a plan gives its operators. */
public interface TaskContext {
  Session session();

  /** The task's place in its stage, the same for every attempt. It seeds random functions. */
  int taskIndex();

  /** The bytes that the task's operators may hold between them. */
  long memoryBytes();

  /** A private local directory, removed when the task ends. */
  Path spillDirectory() throws IOException;

  BatchSource open(Source source) throws IOException;

  /** Opens a source that may leave out rows which the filters, over its columns, do not admit. */
  default BatchSource open(Source source, List<KeyFilter> keyFilters) throws IOException {
    return open(source);
  }

  /** The rows of a node, for a task that wants to count them. */
  default BatchSource metered(PlanNode node, BatchSource rows) {
    return rows;
  }

  /**
   * The value that this JVM's tasks of the stage share under a key. The first to ask makes it, and
   * the others wait.
   */
  <T> T shared(Object key, Class<T> type, Maker<T> maker) throws IOException;

  /** Makes a shared value. */
  interface Maker<T> {
    T make() throws IOException;
  }
}

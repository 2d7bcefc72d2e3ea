package io.nightjar.stages.task;

import io.nightjar.runtime.operator.TaskContext;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the tasks of one job in one JVM make once and share, such as a broadcast join's table. */
public final class SharedValues {
  private final Map<Object, Cell> cells = new ConcurrentHashMap<>();

  public <T> T get(Object key, Class<T> type, TaskContext.Maker<T> maker) throws IOException {
    // Made outside the map's lock, since making one value may ask for another.
    return type.cast(cells.computeIfAbsent(key, absent -> new Cell()).get(maker));
  }

  public void clear() {
    cells.clear();
  }

  private static final class Cell {
    private @Nullable Object value;

    synchronized Object get(TaskContext.Maker<?> maker) throws IOException {
      if (value == null) {
        value = maker.make();
      }
      return value;
    }
  }
}

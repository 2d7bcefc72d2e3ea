package io.nightjar.runtime.operator;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.Source;
import io.nightjar.runtime.vector.BatchSource;
import java.io.IOException;
import java.nio.file.Path;

/** A task of its own that has no sources, and counts how often it is asked for disk. */
public final class SpillingContext implements TaskContext {
  private final Path directory;
  private final long memoryBytes;
  private int spillCount;

  public SpillingContext(Path directory, long memoryBytes) {
    this.directory = directory;
    this.memoryBytes = memoryBytes;
  }

  public int spillCount() {
    return spillCount;
  }

  @Override
  public Session session() {
    return Session.DEFAULT;
  }

  @Override
  public int taskIndex() {
    return 0;
  }

  @Override
  public long memoryBytes() {
    return memoryBytes;
  }

  @Override
  public Path spillDirectory() {
    spillCount++;
    return directory;
  }

  @Override
  public BatchSource open(Source source) {
    throw new IllegalArgumentException("no such source: " + source);
  }

  @Override
  public <T> T shared(Object key, Class<T> type, Maker<T> maker) throws IOException {
    return maker.make();
  }
}

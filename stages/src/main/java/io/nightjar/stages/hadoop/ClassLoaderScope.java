package io.nightjar.stages.hadoop;

/** Sets the thread's context class loader until it is closed. */
public final class ClassLoaderScope implements AutoCloseable {
  private final ClassLoader previous = Thread.currentThread().getContextClassLoader();

  public ClassLoaderScope(ClassLoader loader) {
    Thread.currentThread().setContextClassLoader(loader);
  }

  @Override
  public void close() {
    Thread.currentThread().setContextClassLoader(previous);
  }
}

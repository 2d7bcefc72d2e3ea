package io.nightjar.runtime.function.kernel;

import org.jspecify.annotations.Nullable;

/** Calls one function's method for each row that is not skipped. Implementations are generated. */
public interface Loop {
  void run(CallSite site, Input[] inputs, Output output, boolean @Nullable [] skipped, int size);
}

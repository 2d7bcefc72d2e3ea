package io.nightjar.runtime.operator.window;

/**
 * Ranges of row numbers, each from its start up to its end. Neither starts nor ends ever go back.
 */
@SuppressWarnings("ArrayRecordComponent")
record Ranges(int[] starts, int[] ends) {
  int size() {
    return starts.length;
  }
}

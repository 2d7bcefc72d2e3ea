package io.nightjar.runtime.format.text;

import io.nightjar.runtime.vector.Vector;
import java.io.IOException;

/** Appends one row, without its line end, to the buffer that it was made with. */
public interface RowEncoder {
  void encode(Vector[] columns, int row) throws IOException;
}

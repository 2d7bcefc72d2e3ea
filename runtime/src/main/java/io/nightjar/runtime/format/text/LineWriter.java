package io.nightjar.runtime.format.text;

import io.nightjar.runtime.format.io.OutputBuffer;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;

/** Writes a line for each row. */
public final class LineWriter implements BatchSink {
  private static final int FLUSH_BYTES = 1 << 16;

  private final OutputStream output;
  private final OutputBuffer buffer;
  private final RowEncoder encoder;
  private final byte lineEnd;

  public LineWriter(OutputStream output, OutputBuffer buffer, RowEncoder encoder, byte lineEnd) {
    this.output = output;
    this.buffer = buffer;
    this.encoder = encoder;
    this.lineEnd = lineEnd;
  }

  @Override
  public void write(Batch batch) throws IOException {
    Vector[] columns = batch.columns().toArray(new Vector[0]);
    for (int row = 0; row < batch.size(); row++) {
      encoder.encode(columns, row);
      buffer.write(lineEnd);
      if (buffer.size() >= FLUSH_BYTES) {
        buffer.drainTo(output);
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (output) {
      if (buffer.size() > 0) {
        buffer.drainTo(output);
      }
    }
  }
}

package io.nightjar.stages.sink;

import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.stages.exchange.BlockBuffer;
import io.nightjar.stages.exchange.ExchangeWriter;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Writes a task's rows to one exchange file, or to none if there are no rows. */
public final class ExchangeSink implements TaskSink {
  private final FileSystem fileSystem;
  private final Path directory;
  private final List<DataType> types;
  private final BlockBuffer buffer;
  private @Nullable ExchangeWriter writer;

  public ExchangeSink(FileSystem fileSystem, Path directory, List<DataType> types) {
    this.fileSystem = fileSystem;
    this.directory = directory;
    this.types = types;
    buffer = new BlockBuffer(types, this::writeBlock);
  }

  @Override
  public void write(Batch batch) throws IOException {
    buffer.append(batch);
  }

  private void writeBlock(Batch block) throws IOException {
    if (writer == null) {
      writer = new ExchangeWriter(fileSystem, new Path(directory, "exchange.avro"), types);
    }
    writer.write(block);
  }

  @Override
  public List<OutputFile> finish() throws IOException {
    buffer.flush();
    ExchangeWriter finished = writer;
    close();
    return finished == null ? List.of() : List.of(finished.file());
  }

  @Override
  public void close() throws IOException {
    ExchangeWriter open = writer;
    writer = null;
    if (open != null) {
      open.close();
    }
  }
}

package io.nightjar.scheduler.run;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.stages.exchange.ManifestReader;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.Manifests;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** What a statement printed, kept so that it can be printed again. */
sealed interface StoredResult extends Serializable {
  int VERSION = 1;

  void print(RunObserver.ResultPrinter printer, Configuration configuration, StopSignal stop)
      throws IOException;

  /** The output of a query's last stage. */
  record Exchange(List<Field> fields, Session session, String stageId, String directory)
      implements StoredResult {
    /** A {@link LostOutputException} means that nothing has been printed. */
    @Override
    public void print(
        RunObserver.ResultPrinter printer, Configuration configuration, StopSignal stop)
        throws IOException {
      Manifest manifest = Manifests.read(configuration, stageId, new Path(directory));
      Manifests.checkFiles(configuration, manifest);
      try (BatchSource rows = ManifestReader.open(configuration, manifest, Field.types(fields))) {
        Batch batch = rows.next();
        try (BatchSink sink = printer.rows(fields, session)) {
          for (; batch != null; batch = rows.next()) {
            stop.check();
            sink.write(batch);
          }
        } catch (IOException e) {
          throw cutShort(e);
        }
      }
    }
  }

  /** Rows that were known without running anything. */
  record Rows(List<Field> fields, Session session, List<List<@Nullable Object>> rows)
      implements StoredResult {
    @Override
    public void print(
        RunObserver.ResultPrinter printer, Configuration configuration, StopSignal stop)
        throws IOException {
      try (BatchSink sink = printer.rows(fields, session)) {
        sink.write(Batch.ofRows(Field.types(fields), rows));
      } catch (IOException e) {
        throw cutShort(e);
      }
    }
  }

  /** The lines of an EXPLAIN. */
  record Plan(List<String> lines) implements StoredResult {
    @Override
    public void print(
        RunObserver.ResultPrinter printer, Configuration configuration, StopSignal stop)
        throws IOException {
      try {
        printer.plan(lines);
      } catch (IOException e) {
        throw cutShort(e);
      }
    }
  }

  /** Rows that have been printed cannot be taken back, so there is no second try. */
  private static GaveUpException cutShort(IOException cause) {
    return new GaveUpException("The rows cannot be printed: " + Ending.describe(cause), cause);
  }

  default byte[] encode() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream output = new ObjectOutputStream(bytes)) {
      output.writeInt(VERSION);
      output.writeObject(this);
    }
    return bytes.toByteArray();
  }

  /** Empty if the bytes are damaged, or of another version. */
  static Optional<StoredResult> decode(byte[] bytes) {
    try (ObjectInputStream input = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      input.setObjectInputFilter(
          ObjectInputFilter.Config.createFilter("io.nightjar.**;java.base/*;!*"));
      return input.readInt() == VERSION
          ? Optional.of((StoredResult) input.readObject())
          : Optional.empty();
    } catch (IOException | ClassNotFoundException e) {
      return Optional.empty();
    }
  }
}

package io.nightjar.stages.task;

import io.nightjar.runtime.error.Denials;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.format.FileFormat;
import io.nightjar.runtime.format.Formats;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.format.ReadRequest;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Vector;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.split.Piece;
import io.nightjar.stages.split.PieceSource;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads one piece of a table's file, and adds the values of its partition columns. */
final class TableSource implements BatchSource {
  private record PinnedFile(DataFile file, List<@Nullable Object> partitionValues) {}

  private final Configuration configuration;
  private final StageSource.FileScan scan;
  private final PinnedFile pinned;
  private final BatchSource rows;
  private List<Vector> constants = List.of();

  private TableSource(
      Configuration configuration,
      StageSource.FileScan scan,
      PinnedFile pinned,
      FileFormat format,
      ReadRequest request)
      throws IOException {
    this.configuration = configuration;
    this.scan = scan;
    this.pinned = pinned;
    try {
      rows = format.open(configuration, request);
    } catch (IOException | RuntimeException e) {
      checkUnchanged();
      Denials.refuseIfDenied(e);
      throw e;
    }
  }

  static BatchSource open(
      Configuration configuration,
      StageSource.FileScan scan,
      List<Piece> pieces,
      List<KeyFilter> keyFilters,
      Session session,
      LongAdder malformedRows) {
    FileFormat format = Formats.of(scan.format());
    List<PinnedFile> files = new ArrayList<>();
    for (StageSource.FileGroup group : scan.groups()) {
      for (DataFile file : group.files()) {
        files.add(new PinnedFile(file, group.partitionValues()));
      }
    }
    List<KeyFilter> storedKeys =
        keyFilters.stream()
            .filter(filter -> Collections.max(filter.columns()) < scan.columns().size())
            .toList();
    return new PieceSource(
        pieces,
        piece -> {
          PinnedFile pinned = files.get(piece.extent());
          if (!keyFilters.stream().allMatch(filter -> admits(filter, scan, pinned))) {
            return BatchSource.of(List.of());
          }
          ReadRequest request =
              new ReadRequest(
                  pinned.file(),
                  piece.start(),
                  piece.length(),
                  scan.schema(),
                  scan.columns(),
                  scan.filter(),
                  storedKeys,
                  session,
                  malformedRows);
          return new TableSource(configuration, scan, pinned, format, request);
        });
  }

  /** Whether a file may hold matching rows, as far as its partition's values tell. */
  private static boolean admits(KeyFilter filter, StageSource.FileScan scan, PinnedFile pinned) {
    List<Integer> keys =
        filter.columns().stream().map(column -> column - scan.columns().size()).toList();
    return Collections.min(keys) < 0
        || filter.admits(
            Batch.ofRows(scan.partitionTypes(), List.of(pinned.partitionValues())).project(keys));
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch batch;
    try {
      batch = rows.next();
    } catch (IOException | RuntimeException e) {
      checkUnchanged();
      Denials.refuseIfDenied(e);
      throw e;
    }
    return batch == null || scan.partitionTypes().isEmpty() ? batch : withPartitionValues(batch);
  }

  private Batch withPartitionValues(Batch batch) {
    if (constants.isEmpty() || constants.get(0).size() != batch.size()) {
      constants = new ArrayList<>();
      for (DataType type : scan.partitionTypes()) {
        Object value = pinned.partitionValues().get(constants.size());
        constants.add(Vector.repeat(type, value, batch.size()));
      }
    }
    List<Vector> columns = batch.columns();
    columns.addAll(constants);
    return Batch.of(batch.size(), columns);
  }

  /** Checks the file after it was read, so that a change at any time until then is noticed. */
  @Override
  public void close() throws IOException {
    rows.close();
    checkUnchanged();
  }

  private void checkUnchanged() throws IOException {
    DataFile file = pinned.file();
    Path path = new Path(file.path());
    FileStatus status;
    try {
      status = path.getFileSystem(configuration).getFileStatus(path);
    } catch (FileNotFoundException e) {
      throw new ChangedInputException(scan.table(), file.path(), "was removed");
    }
    if (status.getLen() != file.length() || status.getModificationTime() != file.modifiedMillis()) {
      throw new ChangedInputException(scan.table(), file.path(), "was changed");
    }
  }
}

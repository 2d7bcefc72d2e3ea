package io.nightjar.scheduler.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.storage.DurableFiles;
import io.nightjar.scheduler.zookeeper.Coordinators;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The permanent records of runs that have left ZooKeeper. A run that comes back and ends again gets
 * a further record, so no file is ever rewritten.
 */
final class History {
  private static final String SUFFIX = "\\.\\d+\\.json$";

  private final DurableFiles files;
  private final Path directory;

  History(DurableFiles files, Path directory) {
    this.files = files;
    this.directory = directory;
  }

  Optional<RunView> latest(String id) throws IOException {
    int generations = 0;
    while (files.exists(file(id, generations))) {
      generations++;
    }
    return generations == 0 ? Optional.empty() : read(id, generations - 1);
  }

  Optional<RunView> read(String id, int generation) throws IOException {
    Optional<byte[]> bytes = files.read(file(id, generation));
    if (bytes.isEmpty()) {
      return Optional.empty();
    }
    JsonObject json = JsonObject.parse(bytes.get());
    return Optional.of(
        new RunView(
            id,
            RunRecord.fromJson(json),
            false,
            json.list("statements", StatementRecord::fromJson)));
  }

  void add(RunView run) throws IOException {
    JsonObject json =
        run.record()
            .toJson()
            .with("statements", run.statements().stream().map(StatementRecord::toJson).toList());
    files.makePrivateDirectory(directory);
    files.writeOnce(file(run.id(), run.record().generation()), json.toBytes());
  }

  /** The ids that came here last, newest first. */
  List<String> recentIds(int limit) throws IOException {
    return files.list(directory).stream()
        .sorted(Comparator.comparingLong(FileStatus::getModificationTime).reversed())
        .map(file -> file.getPath().getName())
        .filter(name -> !name.startsWith("."))
        .map(name -> URLDecoder.decode(name.replaceFirst(SUFFIX, ""), UTF_8))
        .distinct()
        .limit(limit)
        .toList();
  }

  private Path file(String id, int generation) {
    return new Path(directory, Coordinators.nodeName(id) + "." + generation + ".json");
  }
}

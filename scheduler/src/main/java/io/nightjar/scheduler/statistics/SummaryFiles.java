package io.nightjar.scheduler.statistics;

import static java.util.Objects.requireNonNull;

import io.nightjar.catalog.FileListing;
import io.nightjar.catalog.TableDefinition;
import io.nightjar.compiler.cost.StoredSummary;
import io.nightjar.compiler.statement.DirectoryChange;
import io.nightjar.compiler.statement.Summarizing;
import io.nightjar.compiler.statement.Write;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.statistics.Encoding;
import io.nightjar.runtime.statistics.Summary;
import io.nightjar.runtime.type.Field;
import io.nightjar.stages.graph.Fingerprint;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.manifest.Envelope;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import io.nightjar.stages.manifest.PartitionSummary;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Keeps the summaries of each table or partition directory in one file. The files lie in a tree
 * that mirrors the directories', so that a table's all go, or move, together.
 *
 * <p>A summary names its data files and counts only while they are there. So one that is stored
 * before its files are published takes effect with them, and never if they are not.
 */
public final class SummaryFiles {
  private static final Envelope ENVELOPE = new Envelope("NJST", 1);

  /** Past this many appends, their summaries become one. */
  private static final int MAX_SUMMARIES = 8;

  private final Configuration configuration;
  private final Path root;

  SummaryFiles(Configuration configuration, Path root) {
    this.configuration = configuration;
    this.root = root;
  }

  /** None if the file is missing, damaged, of another version or being written. */
  List<StoredSummary> read(String location) {
    try {
      DataInputStream input = ENVELOPE.read(fileSystem(), file(location));
      return Encoding.readList(input, SummaryFiles::decode);
    } catch (IOException unusable) {
      return List.of();
    }
  }

  /** Stores what a write has gathered. The caller holds the lock under which it is published. */
  public void addWritten(Write write, Manifest manifest) throws IOException {
    if (manifest.summaries().isEmpty()) {
      return;
    }
    List<Stage> stages = write.plan().stages(Map.of());
    List<Field> columns = ((Sink.TableFiles) stages.get(stages.size() - 1).sink()).schema();
    Map<String, StoredSummary.Stamp> stamps = new HashMap<>();
    for (OutputFile file : manifest.files()) {
      stamps.put(file.path(), StoredSummary.Stamp.of(new DataFile(file.path(), file.bytes(), 0)));
    }
    TableDefinition table = write.partitioned();
    for (PartitionSummary gathered : manifest.summaries()) {
      String location =
          table == null ? write.location() : table.partitionLocation(gathered.partition());
      List<StoredSummary> summaries = new ArrayList<>(stillHolding(location, columns));
      summaries.add(
          new StoredSummary(
              gathered.paths().stream().map(stamps::get).toList(),
              StoredSummary.describe(columns),
              gathered.summary()));
      write(location, summaries);
    }
  }

  /**
   * Those of the files that are there now. They stay even under an overwrite, which may yet fail.
   */
  private List<StoredSummary> stillHolding(String location, List<Field> columns)
      throws IOException {
    List<StoredSummary> stored = read(location);
    if (stored.isEmpty()) {
      return stored;
    }
    List<StoredSummary> fresh =
        StoredSummary.cover(stored, columns, new FileListing(configuration).filesUnder(location))
            .fresh();
    return fresh.size() < MAX_SUMMARIES
        ? fresh
        : List.of(
            new StoredSummary(
                fresh.stream().flatMap(summary -> summary.files().stream()).toList(),
                StoredSummary.describe(columns),
                Summary.merge(fresh.stream().map(StoredSummary::summary).toList())));
  }

  /** Stores what ANALYZE has gathered, in place of all that its directories had. */
  public void replace(Summarizing table, Manifest manifest) throws IOException {
    for (PartitionSummary gathered : manifest.summaries()) {
      Summarizing.Directory directory =
          requireNonNull(table.directories().get(gathered.partition()));
      write(
          directory.location(),
          List.of(
              new StoredSummary(
                  directory.files().stream().map(StoredSummary.Stamp::of).toList(),
                  StoredSummary.describe(table.columns()),
                  gathered.summary())));
    }
  }

  /** Does to the summaries what has been done to their directory. */
  public void follow(DirectoryChange change) throws IOException {
    Path tree = tree(change.location());
    if (change instanceof DirectoryChange.Trash || change instanceof DirectoryChange.Clear) {
      fileSystem().delete(tree, true);
    } else if (change instanceof DirectoryChange.Move move
        && fileSystem().exists(tree(move.source()))) {
      fileSystem().delete(tree, true);
      fileSystem().mkdirs(tree.getParent());
      Envelope.promote(fileSystem(), tree(move.source()), tree);
    }
  }

  private void write(String location, List<StoredSummary> summaries) throws IOException {
    ENVELOPE.write(
        fileSystem(),
        file(location),
        output -> Encoding.writeList(output, summaries, SummaryFiles::encode));
  }

  private Path file(String location) {
    return new Path(tree(location), "summaries");
  }

  /** Names are hashed, so that none can leave the tree or show a secret. */
  private Path tree(String location) {
    StringJoiner names = new StringJoiner("/");
    for (String name : location.split("/", -1)) {
      if (!name.isEmpty()) {
        names.add(Fingerprint.of(name));
      }
    }
    return new Path(root, names.toString());
  }

  private FileSystem fileSystem() throws IOException {
    return root.getFileSystem(configuration);
  }

  private static void encode(DataOutputStream output, StoredSummary stored) throws IOException {
    Encoding.writeList(
        output,
        stored.files(),
        (item, file) -> {
          Encoding.writeText(item, file.name());
          item.writeLong(file.length());
          item.writeLong(file.modifiedMillis());
        });
    Encoding.writeList(output, stored.columns(), Encoding::writeText);
    stored.summary().write(output);
  }

  private static StoredSummary decode(DataInputStream input) throws IOException {
    return new StoredSummary(
        Encoding.readList(
            input,
            item ->
                new StoredSummary.Stamp(Encoding.readText(item), item.readLong(), item.readLong())),
        Encoding.readList(input, Encoding::readText),
        Summary.read(input));
  }
}

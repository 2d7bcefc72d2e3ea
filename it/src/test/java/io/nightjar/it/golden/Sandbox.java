package io.nightjar.it.golden;

import com.google.common.io.MoreFiles;
import io.nightjar.catalog.Catalog;
import io.nightjar.catalog.CatalogChange;
import io.nightjar.catalog.CatalogOverlay;
import io.nightjar.catalog.FileListing;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.parse.Script;
import io.nightjar.compiler.parse.ScriptStatement;
import io.nightjar.compiler.plan.QueryPlan;
import io.nightjar.compiler.plan.Resources;
import io.nightjar.compiler.statement.Command;
import io.nightjar.compiler.statement.DirectoryChange;
import io.nightjar.compiler.statement.StatementCompiler;
import io.nightjar.compiler.statement.Write;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.stages.exchange.ManifestReader;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageFailure;
import io.nightjar.stages.job.StageRunner;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.manifest.OutputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Runs statements one at a time with the real compiler and jobs, and goes on after a failure. Its
 * catalog is in memory, since thousands of runs through ZooKeeper would take too long.
 */
final class Sandbox {
  private static final Pattern CHANGES_STATE =
      Pattern.compile(
          "(?is)(\\s|--[^\n]*)*+(set|reset|use|drop|cache|alter|create\\b.{0,30}\\btemp).*");

  private final Configuration configuration;
  private final StageRunner runner;
  private final Path directory;
  private final CatalogOverlay catalog = new CatalogOverlay(Catalog.EMPTY);
  private final StatementCompiler compiler;
  private final StringBuilder earlier = new StringBuilder();
  private int attempts;

  /** What a statement gave. */
  record Answer(List<Field> fields, List<String> rows, boolean ordered) {}

  Sandbox(Configuration configuration, StageRunner runner, long broadcastBytes, Path directory) {
    this.configuration = configuration;
    this.runner = runner;
    this.directory = directory;
    compiler =
        new StatementCompiler(
            catalog,
            configuration,
            "file:" + directory.resolve("warehouse"),
            new Resources(runner.slots(), runner.taskMemoryBytes(), broadcastBytes));
  }

  /** The rows of a query, or nothing for any other statement. */
  Optional<Answer> run(String sql) throws IOException, InterruptedException {
    List<ScriptStatement> script =
        Script.parse(earlier + sql, Map.of(), Map.of(), Map.of()).statements();
    ScriptStatement statement = script.get(script.size() - 1);
    Session session =
        statement.state().session(ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()), 0);
    Command command = compiler.compile(statement, session, null, new FileListing(configuration));
    if (command instanceof Command.PrintQuery query) {
      boolean ordered =
          statement.statement() instanceof Statement.RunQuery run
              && !run.query().orderBy().isEmpty();
      return Optional.of(
          new Answer(query.fields(), rows(query, new HiveText(session.zone())), ordered));
    }
    if (command instanceof Command.Publish publish) {
      publish(publish);
    }
    if (CHANGES_STATE.matcher(sql).matches()) {
      earlier.append(sql).append("\n;\n");
    }
    return Optional.empty();
  }

  private List<String> rows(Command.PrintQuery query, HiveText text)
      throws IOException, InterruptedException {
    List<String> rows = new ArrayList<>();
    try (BatchSource source =
        ManifestReader.open(configuration, execute(query.plan()), Field.types(query.fields()))) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        for (int row = 0; row < batch.size(); row++) {
          rows.add(text.row(query.fields(), batch.row(row)));
        }
      }
    }
    return rows;
  }

  private Manifest execute(QueryPlan plan) throws IOException, InterruptedException {
    Map<String, Manifest> manifests = new HashMap<>();
    Map<String, StageSize> sizes = new HashMap<>();
    while (true) {
      List<Stage> stages = plan.stages(sizes);
      Stage next =
          stages.stream().filter(stage -> !sizes.containsKey(stage.id())).findFirst().orElse(null);
      if (next == null) {
        return manifests.get(stages.get(stages.size() - 1).id());
      }
      Path attempt = directory.resolve("attempt-" + attempts++);
      try {
        Manifest manifest =
            runner
                .start(
                    new StageAttempt(
                        next, manifests, HadoopConfigurations.hadoopPath(attempt), "golden"))
                .await();
        manifests.put(next.id(), manifest);
        sizes.put(next.id(), manifest.size());
      } catch (StageFailure failure) {
        throw failure.kind() == StageFailure.Kind.USER
            ? new UserException(failure.getMessage(), failure)
            : new IllegalStateException(failure.trace(), failure);
      }
    }
  }

  private void publish(Command.Publish publish) throws IOException, InterruptedException {
    for (Write write : publish.writes()) {
      if (write.partitioned() != null) {
        throw new UserException("The golden file runner does not write partitions");
      }
      Manifest manifest = execute(write.plan());
      if (write.mode() == Write.Mode.OVERWRITE) {
        delete(write.location());
      }
      Path target = Files.createDirectories(local(write.location()));
      for (OutputFile file : manifest.files()) {
        Files.move(local(file.path()), target.resolve(local(file.path()).getFileName()));
      }
    }
    for (DirectoryChange change : publish.directories()) {
      if (change instanceof DirectoryChange.Trash || change instanceof DirectoryChange.Clear) {
        delete(change.location());
      }
    }
    for (CatalogChange change : publish.changes()) {
      catalog.apply(change);
    }
  }

  private void delete(String location) throws IOException {
    if (Files.exists(local(location))) {
      MoreFiles.deleteRecursively(local(location));
    }
  }

  private Path local(String location) {
    Path path = Path.of(new org.apache.hadoop.fs.Path(location).toUri().getPath()).normalize();
    if (!path.startsWith(directory)) {
      throw new UserException("The golden file runner writes only inside its own directory");
    }
    return path;
  }
}

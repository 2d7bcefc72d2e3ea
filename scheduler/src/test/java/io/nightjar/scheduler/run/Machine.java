package io.nightjar.scheduler.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.statement.OutputDirectory;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.RowPrinter;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.BatchSink;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Change;
import io.nightjar.scheduler.zookeeper.Coordinator;
import io.nightjar.scheduler.zookeeper.Coordinators;
import io.nightjar.scheduler.zookeeper.Tree;
import io.nightjar.stages.job.StageAttempt;
import io.nightjar.stages.job.StageJob;
import io.nightjar.stages.job.StageRunner;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * A state directory with real ZooKeeper, files and MapReduce jobs. It hosts ZooKeeper itself, and
 * each {@link Instance} is a session of its own, so that one can die while the rest go on.
 */
final class Machine implements Closeable {
  private final Path directory;
  private final Installation installation;
  private final Map<String, String> settings;
  private final Instance host;

  /** What one submission gave. */
  record Result(Ending ending, List<String> rows, List<String> notices) {
    List<String> succeeded() {
      assertThat(ending).isEqualTo(Ending.SUCCESS);
      return rows;
    }

    String failedWith(int exitStatus) {
      assertThat(ending.exitStatus()).as(ending.message()).isEqualTo(exitStatus);
      return ending.message();
    }
  }

  /** Stands between the scheduler and the real runner. */
  interface Jobs {
    Jobs UNDISTURBED = (attempt, runner) -> runner.start(attempt);

    StageJob start(StageAttempt attempt, StageRunner runner) throws IOException;
  }

  Machine(Path directory) throws IOException {
    this(directory, Map.of());
  }

  Machine(Path directory, Map<String, String> settings) throws IOException {
    this.settings = settings;
    this.directory = directory.toRealPath();
    installation = new Installation(path("home"), path("state"), null, null);
    host = start();
  }

  Path path(String name) {
    return directory.resolve(name);
  }

  Services services() {
    return host.services;
  }

  Instance start() throws IOException {
    return start(DurableSteps.UNWATCHED, Jobs.UNDISTURBED);
  }

  Instance start(DurableSteps steps, Jobs jobs) throws IOException {
    return new Instance(steps, jobs, Clock.systemUTC());
  }

  Instance startLater(Duration later) throws IOException {
    return new Instance(
        DurableSteps.UNWATCHED, Jobs.UNDISTURBED, Clock.offset(Clock.systemUTC(), later));
  }

  /** Runs a script that must succeed, as a new run, and gives its rows. */
  List<String> sql(String script) throws IOException {
    return submit(Tokens.next(), script).succeeded();
  }

  Result submit(String id, String script) throws IOException {
    return host.submit(id, script);
  }

  RunView status(String id) throws IOException {
    return services().runs().require(id);
  }

  /** A script in which {@code ${dir}} is this machine's directory. */
  Submission submission(String script, OutputDirectory output) {
    return new Submission(
        script,
        Map.of("dir", directory.toString()),
        Map.of(),
        Map.of(),
        output,
        Submission.Mode.AUTO,
        path("work").toString(),
        true);
  }

  /** Does to a run's owner what ZooKeeper does to a session that stays silent. */
  void expire(String id) throws IOException {
    Coordinator coordinator = services().coordinator();
    for (String lock : coordinator.children(Tree.LOCKS)) {
      String node = Tree.LOCKS + "/" + lock;
      if (coordinator.read(node).filter(held -> held.data().contains('"' + id + '"')).isPresent()) {
        coordinator.ensure(Change.delete(node));
      }
    }
    String user = Coordinators.nodeName(installation.user());
    coordinator.ensure(Change.delete(Tree.RUNS + "/" + user + "/open/" + id + "/lease"));
  }

  /** The content of every file under a directory, by relative path. */
  Map<String, String> tree(String name) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(path(name))) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        contents.put(
            path(name).relativize(file).toString(), new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return contents;
  }

  /**
   * The lines of the data files under a directory, each after its folder, as a stranger sees them.
   */
  List<String> lines(String name) throws IOException {
    List<String> lines = new ArrayList<>();
    tree(name)
        .forEach(
            (file, content) -> {
              if (!file.matches("(.*/)?[._].*")) {
                content.lines().forEach(line -> lines.add(file.replaceFirst("[^/]*$", "") + line));
              }
            });
    return lines.stream().sorted().toList();
  }

  void write(String name, String content) throws IOException {
    Files.createDirectories(path(name).getParent());
    Files.writeString(path(name), content);
  }

  @Override
  public void close() throws IOException {
    host.close();
  }

  /** One command's connection and runners. */
  final class Instance implements Closeable {
    final Services services;
    final StopSignal stop = new StopSignal();
    final List<String> notices = Collections.synchronizedList(new ArrayList<>());

    private Instance(DurableSteps steps, Jobs jobs, Clock clock) throws IOException {
      RunSettings quick =
          installation
              .readSettings()
              .with(settings)
              .with(Map.of(Setting.RETRY_BACKOFF.key(), "1ms"));
      services = Services.open(installation, quick, clock, steps, new Runners(jobs));
    }

    Result submit(String id, String script) throws IOException {
      return submit(id, submission(script, null));
    }

    Result submit(String id, Submission submission) throws IOException {
      return observe(
          observer ->
              new Submitter(services).submit(id, ParsedSubmission.of(submission), observer, stop));
    }

    Future<Result> submitInBackground(String id, String script) {
      return Threads.start(id, () -> submit(id, script));
    }

    Result observe(Attended command) throws IOException {
      Recorder recorder = new Recorder(notices);
      Ending ending;
      try {
        ending = command.run(recorder);
      } catch (UserException e) {
        ending = Ending.of(e);
      }
      return new Result(
          ending, recorder.output.toString(UTF_8).lines().toList(), List.copyOf(notices));
    }

    @Override
    public void close() throws IOException {
      services.close();
    }
  }

  interface Attended {
    Ending run(RunObserver observer) throws IOException;
  }

  private static final class Recorder implements RunObserver, RunObserver.ResultPrinter {
    final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final List<String> notices;

    Recorder(List<String> notices) {
      this.notices = notices;
    }

    @Override
    public Optional<ResultPrinter> printer() {
      return Optional.of(this);
    }

    @Override
    public void notice(String message) {
      notices.add(message);
    }

    @Override
    public BatchSink rows(List<Field> fields, Session session) throws IOException {
      return RowPrinter.create("csv", fields, output, session);
    }

    @Override
    public void plan(List<String> lines) throws IOException {
      output.write(String.join("\n", lines).getBytes(UTF_8));
    }
  }

  private record Runners(Jobs jobs) implements StageRunners.Factory {
    @Override
    public StageRunner local(Configuration configuration, Path temporary) throws IOException {
      return new Runner(StageRunners.Factory.HADOOP.local(configuration, temporary), jobs);
    }
  }

  private record Runner(StageRunner real, Jobs jobs) implements StageRunner {
    @Override
    public int slots() {
      return real.slots();
    }

    @Override
    public long taskMemoryBytes() {
      return real.taskMemoryBytes();
    }

    @Override
    public StageJob start(StageAttempt attempt) throws IOException {
      return jobs.start(attempt, real);
    }

    @Override
    public Optional<StageJob> attach(org.apache.hadoop.fs.Path attempt) throws IOException {
      return real.attach(attempt);
    }

    @Override
    public void close() throws IOException {
      real.close();
    }
  }
}

package io.nightjar.stages.task;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.operator.Operators;
import io.nightjar.runtime.operator.TaskContext;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.Source;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.stages.exchange.BatchConsumer;
import io.nightjar.stages.exchange.ManifestReader;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSize;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.manifest.Manifest;
import io.nightjar.stages.profile.MapProfiles;
import io.nightjar.stages.profile.Meters;
import io.nightjar.stages.profile.Profile;
import io.nightjar.stages.shuffle.Router;
import io.nightjar.stages.shuffle.ShuffleReader;
import io.nightjar.stages.shuffle.ShuffleWriter;
import io.nightjar.stages.sink.Distributions;
import io.nightjar.stages.sink.ExchangeSink;
import io.nightjar.stages.sink.Sampler;
import io.nightjar.stages.sink.SummarySink;
import io.nightjar.stages.sink.TableSink;
import io.nightjar.stages.sink.TaskSink;
import io.nightjar.stages.split.Extent;
import io.nightjar.stages.split.Piece;
import io.nightjar.stages.split.PieceSource;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** One attempt of a map or reduce task: pulls batches through a plan into the shuffle or sink. */
public final class StageTask implements TaskContext {
  // The shuffle's and the sink's buffers come on top of the operators' memory.
  private static final int SHUFFLE_MEMORY_DIVISOR = 4;
  private static final int SINK_MEMORY_DIVISOR = 2;

  private final TaskHost host;
  private final JobPlan plan;
  private final String attemptId;
  private final int index;
  private final Progressable heartbeat;
  private @Nullable Meters meters;
  private @Nullable ShuffleReader shuffle;
  private @Nullable Path spillDirectory;

  /**
   * Prepares a task.
   *
   * @param index a map's position among the splits, or a reducer's partition
   */
  public StageTask(TaskHost host, String attemptId, int index, Progressable heartbeat) {
    this.host = host;
    this.attemptId = attemptId;
    this.index = index;
    this.heartbeat = heartbeat;
    plan = host.plan();
  }

  public void map(ShuffleWriter.Collector collector) throws IOException {
    int number = plan.splits().get(index).map();
    Stage.MapWork map = plan.stage().maps().get(number);
    meters = new Meters(number, map.plan());
    if (plan.reducers() == 0) {
      writeToSink(map.plan(), Profile.EMPTY);
      return;
    }
    ShuffleWriter writer =
        new ShuffleWriter(
            map,
            index,
            router(map),
            plan.reducers(),
            memoryBytes() / SHUFFLE_MEMORY_DIVISOR,
            collector);
    drain(map.plan(), writer::write);
    writer.flush();
    MapProfiles.send(meters().profile(), index, collector);
  }

  public void reduce(ShuffleReader input) throws IOException {
    shuffle = input;
    PlanNode node = requireNonNull(plan.stage().reduce()).plan();
    meters = new Meters(Profile.REDUCE, node);
    writeToSink(node, MapProfiles.receive(input));
  }

  private Router router(Stage.MapWork map) {
    if (map.routing() instanceof Routing.Skewed skewed) {
      return Router.skewed(skewed, map.plan().types(), index, plan.reducers());
    }
    return map.routing() instanceof Routing.Range range
        ? Router.range(
            range.order(), map.plan().types(), plan.input(range.sampledStageId()), plan.reducers())
        : Router.hash(((Routing.Hash) map.routing()).columns(), plan.reducers());
  }

  private void writeToSink(PlanNode node, Profile ofMaps) throws IOException {
    Stage stage = plan.stage();
    Sampler sampler = new Sampler(stage, index, plan.sinkTasks());
    Distributions distributions =
        new Distributions(
            stage.sink() instanceof Sink.Exchange ? stage.types() : List.of(),
            index,
            plan.sinkTasks());
    try (TaskSink sink = openSink()) {
      LongAdder bytes = new LongAdder();
      long rows =
          drain(
              node,
              batch -> {
                sink.write(batch);
                sampler.add(batch);
                distributions.add(batch);
                bytes.add(batch.sizeInBytes());
              });
      StageSize size = new StageSize(rows, bytes.sum(), distributions.finish());
      host.files()
          .writeTaskManifest(
              attemptId,
              new Manifest(
                  stage.id(),
                  "",
                  sink.finish(),
                  size,
                  sampler.encode(),
                  Profile.sum(List.of(ofMaps, meters().profile())),
                  sink.summaries()));
    }
  }

  private TaskSink openSink() {
    if (plan.stage().sink() instanceof Sink.Summaries table) {
      return new SummarySink(table, session());
    }
    JobFiles files = host.files();
    return plan.stage().sink() instanceof Sink.TableFiles table
        ? new TableSink(
            files.fileSystem(),
            files.taskDirectory(attemptId),
            table,
            session(),
            index,
            memoryBytes() / SINK_MEMORY_DIVISOR)
        : new ExchangeSink(
            files.fileSystem(), files.taskDirectory(attemptId), plan.stage().types());
  }

  /** Runs a plan to its end, and returns how many rows it gave. */
  private long drain(PlanNode node, BatchConsumer consumer) throws IOException {
    long rows = 0;
    try (BatchSource source = watched(Operators.open(node, this))) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        consumer.accept(batch);
        rows += batch.size();
      }
    } finally {
      if (spillDirectory != null) {
        FileUtil.fullyDelete(spillDirectory.toFile());
      }
    }
    return rows;
  }

  /** With each batch, tells Hadoop that the task lives, and stops if it has been killed. */
  private BatchSource watched(BatchSource source) {
    return new BatchSource() {
      @Override
      public @Nullable Batch next() throws IOException {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException("the task was stopped");
        }
        heartbeat.progress();
        return source.next();
      }

      @Override
      public void close() throws IOException {
        source.close();
      }
    };
  }

  @Override
  public BatchSource open(Source source) {
    return open(source, List.of());
  }

  @Override
  public BatchSource open(Source source, List<KeyFilter> keyFilters) {
    if (source instanceof StageSource.Shuffled shuffled) {
      return watched(requireNonNull(shuffle, "a map task has no shuffled input").open(shuffled));
    }
    StageSource stored = (StageSource) source;
    List<Piece> pieces =
        stored.divided()
            ? plan.splits().get(index).pieces()
            : Piece.whole(Extent.of(stored, plan.inputs()));
    if (source instanceof StageSource.FileScan scan) {
      if (!keyFilters.isEmpty()) {
        meters().markKeyFiltered(scan);
      }
      return watched(
          TableSource.open(
              host.configuration(),
              scan,
              pieces,
              keyFilters,
              session(),
              meters().malformedRows(scan)));
    }
    if (source instanceof StageSource.ExchangeScan scan) {
      return watched(
          ManifestReader.open(
              host.configuration(), plan.input(scan.stageId()), scan.types(), pieces));
    }
    StageSource.RangeScan range = (StageSource.RangeScan) source;
    return watched(new PieceSource(pieces, piece -> new RangeSource(range, piece)));
  }

  @Override
  public BatchSource metered(PlanNode node, BatchSource rows) {
    return meters().attach(node, rows);
  }

  private Meters meters() {
    return requireNonNull(meters);
  }

  @Override
  public Session session() {
    return plan.stage().session();
  }

  @Override
  public int taskIndex() {
    return index;
  }

  @Override
  public long memoryBytes() {
    return plan.taskMemoryBytes();
  }

  @Override
  public Path spillDirectory() throws IOException {
    if (spillDirectory == null) {
      spillDirectory = Files.createDirectories(host.spillRoot().resolve("spill-" + attemptId));
    }
    return spillDirectory;
  }

  @Override
  public <T> T shared(Object key, Class<T> type, Maker<T> maker) throws IOException {
    return host.sharedValues().get(key, type, maker);
  }
}

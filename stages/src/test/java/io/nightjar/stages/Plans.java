package io.nightjar.stages;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.LongVector;
import io.nightjar.stages.exchange.ManifestReader;
import io.nightjar.stages.graph.Routing;
import io.nightjar.stages.graph.Sink;
import io.nightjar.stages.graph.Stage;
import io.nightjar.stages.graph.StageSource;
import io.nightjar.stages.manifest.Manifest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Small stages for tests, and a way to read what they wrote. */
public final class Plans {
  public static final List<DataType> ONE_BIGINT = List.of(DataType.BIGINT);
  public static final Sink EXCHANGE = new Sink.Exchange(List.of());
  public static final Routing NO_ROUTING = new Routing.Hash(List.of());

  private Plans() {}

  public static PlanNode range(long start, long step, long count) {
    return new PlanNode.Read(new StageSource.RangeScan(start, step, count, true));
  }

  public static PlanNode shuffled(int tag, List<DataType> types) {
    return new PlanNode.Read(new StageSource.Shuffled(tag, types));
  }

  public static PlanNode scan(Stage stage) {
    return new PlanNode.Read(new StageSource.ExchangeScan(stage.id(), stage.types(), true));
  }

  public static Stage mapOnly(PlanNode plan, Sink sink) {
    return Stage.of(Session.DEFAULT, List.of(new Stage.MapWork(plan, 0, NO_ROUTING)), null, sink);
  }

  /** A stage whose reducers pass on the rows that a routing sends them. */
  public static Stage reshuffle(PlanNode plan, Routing routing, int reducers) {
    return Stage.of(
        Session.DEFAULT,
        List.of(new Stage.MapWork(plan, 0, routing)),
        new Stage.ReduceWork(shuffled(0, plan.types()), reducers),
        EXCHANGE);
  }

  public static Batch longs(long... values) {
    return Batch.of(values.length, new LongVector(values.length, null, values));
  }

  public static List<List<Object>> rows(BatchSource source) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (source) {
      for (Batch batch = source.next(); batch != null; batch = source.next()) {
        for (int row = 0; row < batch.size(); row++) {
          rows.add(batch.row(row));
        }
      }
    }
    return rows;
  }

  /** The values of an exchange with one BIGINT column. */
  public static long[] values(Configuration configuration, Manifest manifest) throws IOException {
    return rows(ManifestReader.open(configuration, manifest, ONE_BIGINT)).stream()
        .mapToLong(row -> (Long) row.get(0))
        .toArray();
  }
}

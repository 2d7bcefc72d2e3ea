package io.nightjar.runtime.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.format.KeyFilter;
import io.nightjar.runtime.format.KeySieve;
import io.nightjar.runtime.plan.PlanNode;
import io.nightjar.runtime.plan.Source;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.vector.Batch;
import io.nightjar.runtime.vector.BatchSource;
import io.nightjar.runtime.vector.Batches;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/** A task whose sources are batches in memory. It notes how they are used. */
public final class TestTask implements TaskContext {
  private final Path directory;
  private final long memoryBytes;
  private final Map<Object, Object> shared = new HashMap<>();
  private final List<String> events = Collections.synchronizedList(new ArrayList<>());
  private int spillCount;

  private record Input(String name, List<DataType> types, List<Batch> batches) implements Source {}

  public TestTask(Path directory, long memoryBytes) {
    this.directory = directory;
    this.memoryBytes = memoryBytes;
  }

  public static PlanNode read(String name, List<DataType> types, List<Batch> batches) {
    return new PlanNode.Read(new Input(name, types, batches));
  }

  /** The rows in batches of random sizes, whose strings may be coded. */
  public static PlanNode read(
      String name, List<DataType> types, List<List<Object>> rows, Random random) {
    List<Vector> columns = Batch.ofRows(types, rows).columns();
    if (random.nextBoolean()) {
      columns.replaceAll(column -> column instanceof BytesVector strings ? coded(strings) : column);
    }
    Batch whole = Batch.of(rows.size(), columns);
    List<Batch> batches = new ArrayList<>();
    int largest = 2 + random.nextInt(1 + rows.size() / (random.nextBoolean() ? 1 : 20));
    for (int from = 0, to; from < rows.size(); from = to) {
      to = Math.min(rows.size(), from + random.nextInt(largest));
      batches.add(whole.slice(from, to - from).loaded());
    }
    return read(name, types, batches);
  }

  /** A value as a plain one that equals another's just if SQL groups the two together. */
  public static Object canonical(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(TestTask::canonical).toList();
    }
    return value instanceof Double number ? (Object) (number + 0.0) : value;
  }

  /** How often each row occurs. */
  public static Map<Object, Long> bag(List<List<Object>> rows) {
    return rows.stream().collect(Collectors.groupingBy(row -> row, Collectors.counting()));
  }

  /** Runs a plan, and checks that it leaves no file behind. */
  public List<List<Object>> run(PlanNode plan) throws IOException {
    List<List<Object>> rows = Batches.drain(Operators.open(plan, this));
    assertThat(directory).isEmptyDirectory();
    return rows;
  }

  /** Each opening and closing of a source. */
  public List<String> events() {
    return events;
  }

  public int spillCount() {
    return spillCount;
  }

  @Override
  public Session session() {
    return Session.DEFAULT;
  }

  @Override
  public int taskIndex() {
    return 0;
  }

  @Override
  public long memoryBytes() {
    return memoryBytes;
  }

  @Override
  public Path spillDirectory() {
    spillCount++;
    return directory;
  }

  @Override
  public BatchSource open(Source source) {
    Input input = (Input) source;
    BatchSource batches = BatchSource.of(input.batches());
    events.add("open " + input.name());
    return new BatchSource() {
      @Override
      public Batch next() throws IOException {
        return batches.next();
      }

      @Override
      public void close() {
        events.add("close " + input.name());
      }
    };
  }

  /** Drops every row that it may. */
  @Override
  public BatchSource open(Source source, List<KeyFilter> keyFilters) {
    BatchSource batches = open(source);
    for (KeyFilter filter : keyFilters) {
      events.add("filter " + ((Input) source).name() + filter.columns());
      batches = new MapOperator(batches, batch -> new KeySieve(filter).filter(batch));
    }
    return batches;
  }

  @Override
  public synchronized <T> T shared(Object key, Class<T> type, Maker<T> maker) throws IOException {
    if (!shared.containsKey(key)) {
      shared.put(key, maker.make());
    }
    return type.cast(shared.get(key));
  }

  private static Vector coded(BytesVector strings) {
    Map<Bytes, Integer> entries = new LinkedHashMap<>(Map.of(Bytes.of("unused"), 0));
    int[] codes = new int[strings.size()];
    for (int row = 0; row < codes.length; row++) {
      entries.putIfAbsent(strings.bytes(row), entries.size());
      codes[row] = entries.get(strings.bytes(row));
    }
    BytesVector dictionary =
        (BytesVector) Vector.of(DataType.BINARY, List.copyOf(entries.keySet()));
    return BytesVector.coded(codes.length, strings.nulls(), dictionary, codes);
  }
}

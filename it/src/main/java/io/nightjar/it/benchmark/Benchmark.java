package io.nightjar.it.benchmark;

import io.nightjar.it.peer.Checkout;
import io.nightjar.it.peer.RowMatcher;
import io.nightjar.it.peer.Spark;
import io.nightjar.it.peer.Transcript;
import io.nightjar.it.tpch.TpchData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code bin/benchmark}. */
@CommandLine.Command(
    name = "benchmark",
    description =
        "Times Nightjar, Spark and DuckDB as separate processes on the same files, and compares"
            + " their rows. Exits with 1 if an engine fails or the rows differ.",
    sortOptions = false)
public final class Benchmark implements Callable<Integer> {
  private static final int QUERY_COUNT = 22;

  private final Checkout checkout = Checkout.current();

  @Option(names = "--scale", description = "TPC-H scale factor (default: 1).")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--suites",
      split = ",",
      paramLabel = "SUITE",
      description = "Any of tpch, cold, etl, optimizer (default: the first three).")
  private List<Suite> suites = List.of(Suite.TPCH, Suite.COLD, Suite.ETL);

  @Option(
      names = "--queries",
      split = ",",
      paramLabel = "N",
      description = "The queries of the tpch suite (default: all 22).")
  private List<Integer> queries = IntStream.rangeClosed(1, QUERY_COUNT).boxed().toList();

  @Option(
      names = "--engines",
      split = ",",
      paramLabel = "ENGINE",
      description = "Any of nightjar, spark, duckdb (default: all).")
  private List<Engine> engines = List.of(Engine.values());

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keeps each scale's data, in DIR/sfSCALE (default: target/tpch).")
  private Path data = checkout.root().resolve("target/tpch");

  @Option(names = "--help", usageHelp = true, description = "Shows this text.")
  boolean help;

  private boolean faulty;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Benchmark())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .execute(arguments));
  }

  @Override
  public Integer call() throws IOException, InterruptedException, SQLException {
    if (scale.signum() <= 0
        || queries.stream().anyMatch(query -> query < 1 || query > QUERY_COUNT)) {
      System.err.println("--scale must be above 0, and --queries from 1 to " + QUERY_COUNT);
      return CommandLine.ExitCode.USAGE;
    }
    Path directory =
        Files.createDirectories(data.resolve("sf" + scale.toPlainString()).toAbsolutePath());
    System.err.println("Resolving Spark, and generating what is missing in " + directory);
    Spark spark = new Spark(checkout);
    Map<Suite, List<Workload>> workloads = new LinkedHashMap<>();
    for (Suite suite : suites) {
      workloads.put(
          suite, suite.prepare(new TpchData(directory, scale.doubleValue()), spark, queries));
    }
    Racetrack track = new Racetrack(checkout, spark, directory);
    if (engines.contains(Engine.NIGHTJAR)) {
      // The launcher's one-time build and class archive belong to installing, not to a run.
      track.run(new Workload("", List.of("SELECT 1"), List.of(), List.of(), null), Engine.NIGHTJAR);
    }
    System.out.printf(
        "Scale %s, %d cores, Java %s%n%n",
        scale, Runtime.getRuntime().availableProcessors(), Runtime.version());
    Scoreboard.printHeader();
    for (Map.Entry<Suite, List<Workload>> suite : workloads.entrySet()) {
      for (Workload workload : suite.getValue()) {
        race(
            workload,
            suite.getKey() == Suite.OPTIMIZER ? List.of(Engine.NIGHTJAR) : engines,
            track);
      }
    }
    return faulty ? 1 : 0;
  }

  private void race(Workload workload, List<Engine> runners, Racetrack track)
      throws InterruptedException {
    Map<Engine, Racetrack.Result> results = new EnumMap<>(Engine.class);
    Map<Engine, Double> seconds = new EnumMap<>(Engine.class);
    List<String> faults = new ArrayList<>();
    for (Engine engine : runners) {
      if (engine != Engine.DUCKDB || !workload.duckDbStatements().isEmpty()) {
        try {
          Racetrack.Result result = track.run(workload, engine);
          results.put(engine, result);
          seconds.put(engine, result.transcript().seconds());
        } catch (IOException | SQLException e) {
          faults.add(engine.title() + " failed: " + e.getMessage());
        }
      }
    }
    faults.addAll(differences(results));
    String verdict = !faults.isEmpty() ? "FAULT" : results.size() > 1 ? "agree" : "unchecked";
    Scoreboard.printRow(workload.name(), seconds, verdict);
    faults.forEach(fault -> System.err.println(workload.name() + ": " + fault));
    faulty |= !faults.isEmpty();
    if (faults.isEmpty()) {
      printQueries(workload.queryNames(), results);
    }
  }

  private static List<String> differences(Map<Engine, Racetrack.Result> results) {
    List<Map.Entry<Engine, Racetrack.Result>> entries = List.copyOf(results.entrySet());
    List<String> differences = new ArrayList<>();
    for (int index = 1; index < entries.size(); index++) {
      Engine reference = entries.get(0).getKey();
      Engine engine = entries.get(index).getKey();
      boolean rounded = engine == Engine.DUCKDB || reference == Engine.DUCKDB;
      (rounded ? RowMatcher.ROUNDED : RowMatcher.STRICT)
          .difference(entries.get(index).getValue().rows(), entries.get(0).getValue().rows())
          .ifPresent(
              what ->
                  differences.add(
                      engine.title() + " differs from " + reference.title() + ": " + what));
    }
    return differences;
  }

  private static void printQueries(List<String> names, Map<Engine, Racetrack.Result> results) {
    Map<Engine, List<Double>> times = new EnumMap<>(Engine.class);
    Transcript peer = null;
    for (Map.Entry<Engine, Racetrack.Result> entry : results.entrySet()) {
      Transcript transcript = entry.getValue().transcript();
      if (entry.getKey() != Engine.NIGHTJAR) {
        peer = transcript;
        times.put(entry.getKey(), QueryTimes.ofPeer(transcript, names.size()));
      } else if (peer != null) {
        times.put(entry.getKey(), QueryTimes.ofNightjar(transcript, peer, names.size()));
      }
    }
    for (int query = 0; query < names.size() && !times.isEmpty(); query++) {
      Map<Engine, Double> seconds = new EnumMap<>(Engine.class);
      for (Map.Entry<Engine, List<Double>> entry : times.entrySet()) {
        seconds.put(entry.getKey(), entry.getValue().get(query));
      }
      Scoreboard.printRow("  " + names.get(query), seconds, "");
    }
  }
}

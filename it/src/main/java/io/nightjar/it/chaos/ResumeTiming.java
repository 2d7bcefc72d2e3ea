package io.nightjar.it.chaos;

import io.nightjar.it.peer.Checkout;
import io.nightjar.it.peer.RowMatcher;
import io.nightjar.it.process.Command;
import io.nightjar.it.process.Commands;
import io.nightjar.it.tpch.TpchData;
import io.nightjar.it.tpch.TpchQueries;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code bin/chaos resume}. */
@CommandLine.Command(
    name = "resume",
    description =
        "Times the TPC-H queries as one script, then kills a second run at nine tenths and times its resubmission.")
final class ResumeTiming extends Experiment {
  private static final double KILLED_AT = 0.9;
  private static final Duration POLL = Duration.ofMillis(10);

  @Option(names = "--scale", description = "TPC-H scale factor (default: 1).")
  private BigDecimal scale = BigDecimal.ONE;

  @Option(
      names = "--data",
      paramLabel = "DIR",
      description = "Keeps each scale's data, in DIR/sfSCALE (default: target/tpch).")
  private Path data = Checkout.current().root().resolve("target/tpch");

  @Override
  void checkOptions() {
    requireOption(scale.signum() > 0, "--scale must be above 0");
  }

  @Override
  void run(Path directory) throws IOException, InterruptedException, SQLException {
    TpchData tables =
        new TpchData(
            data.resolve("sf" + scale.toPlainString()).toAbsolutePath(), scale.doubleValue());
    tables.generate();
    List<String> queries = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int number = 1; number <= TpchQueries.COUNT; number++) {
      String query = TpchQueries.text(number);
      queries.add(query);
      expected.addAll(TpchQueries.duckDbRows(tables, query));
    }
    Path script =
        Files.writeString(
            directory.resolve("tpch.sql"), String.join("\n;\n", tables.withViews(queries)));
    try (Commands commands = new Commands(directory, Map.of())) {
      // Building, and making the state directory, belong to neither time.
      commands.launch("submit-query", "-e", "SELECT 1").output();
      measure(commands, script, expected);
    }
  }

  private static void measure(Commands commands, Path script, List<String> expected)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Command whole = submit(commands, script, "whole");
    NavigableMap<Double, Long> printed = watchOutput(whole, start);
    double wholeSeconds = secondsSince(start);
    checkRows(whole, expected);
    System.out.printf("Undisturbed  %6.1f s%n", wholeSeconds);

    // The moment is found by the rows printed, as no two runs take the same time.
    Map.Entry<Double, Long> landmark =
        Objects.requireNonNull(printed.floorEntry(KILLED_AT * wholeSeconds));
    start = System.nanoTime();
    Command doomed = submit(commands, script, "resumed");
    doomed.runsUntil(() -> Files.size(doomed.outputFile()) >= landmark.getValue(), POLL);
    Thread.sleep(Math.round(1000 * (KILLED_AT * wholeSeconds - landmark.getKey())));
    doomed.process().destroyForcibly();
    check(
        doomed.status() == Command.KILLED,
        "The second run ended before the kill. " + doomed.errors());
    System.out.printf("Killed after %6.1f s%n", secondsSince(start));

    start = System.nanoTime();
    Command resumed = submit(commands, script, "resumed");
    resumed.status();
    double resumedSeconds = secondsSince(start);
    checkRows(resumed, expected);
    System.out.printf(
        "Resubmitted  %6.1f s, %.0f%% of the undisturbed time%n",
        resumedSeconds, 100 * resumedSeconds / wholeSeconds);
    System.out.printf("Both printed DuckDB's %d rows%n", expected.size());
  }

  /** Waits for the end, and gives the bytes of output by the second at which they were there. */
  private static NavigableMap<Double, Long> watchOutput(Command command, long start)
      throws IOException, InterruptedException {
    NavigableMap<Double, Long> printed = new TreeMap<>(Map.of(0.0, 0L));
    while (command.runsUntil(
        () -> Files.size(command.outputFile()) > printed.lastEntry().getValue(), POLL)) {
      printed.put(secondsSince(start), Files.size(command.outputFile()));
    }
    return printed;
  }

  private static Command submit(Commands commands, Path script, String id) throws IOException {
    return commands.launch(
        "submit-query", "-f", script.toString(), "--format=json", "--run-id", id);
  }

  private static void checkRows(Command command, List<String> expected)
      throws IOException, InterruptedException {
    Optional<String> difference =
        RowMatcher.ROUNDED.difference(command.output().lines().toList(), expected);
    check(difference.isEmpty(), "The rows are not DuckDB's: " + difference.orElse(""));
  }
}

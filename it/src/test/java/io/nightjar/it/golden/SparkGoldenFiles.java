package io.nightjar.it.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Throwables;
import com.google.common.io.Resources;
import io.nightjar.runtime.error.UserException;
import io.nightjar.stages.hadoop.HadoopConfigurations;
import io.nightjar.stages.job.StageRunner;
import io.nightjar.stages.local.LocalStageRunner;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs Spark's own SQL tests. The {@code golden} profile unpacks them and starts this class. */
class SparkGoldenFiles {
  private static final String TENK_COLUMNS =
      "unique1 INT, unique2 INT, two INT, four INT, ten INT, twenty INT, hundred INT, thousand INT, twothousand INT,"
          + " fivethous INT, tenthous INT, odd INT, even INT, stringu1 STRING, stringu2 STRING, string4 STRING";
  private static final long BROADCAST_BYTES = Long.getLong("golden.broadcast", 1 << 20);

  private final Path root = Path.of(System.getProperty("golden.directory")).toAbsolutePath();
  private final Configuration configuration = HadoopConfigurations.embedded();
  private final Map<Area, Map<Verdict.Kind, Integer>> counts = new EnumMap<>(Area.class);
  private final List<String> faults = new ArrayList<>();

  @TempDir Path scratch;

  @Test
  void noQueryGivesAnotherAnswer() throws Exception {
    Set<String> listed = listedDifferences();
    try (StageRunner runner = new LocalStageRunner(configuration, scratch.resolve("jobs"));
        Writer report = Files.newBufferedWriter(root.resolve("report.txt"))) {
      for (String name : names()) {
        Path directory = Files.createTempDirectory(scratch, "file");
        run(
            GoldenFile.read(root, name),
            new Sandbox(configuration, runner, BROADCAST_BYTES, directory),
            listed,
            report);
        report.flush();
      }
    }
    counts.forEach((area, kinds) -> System.out.println(area + " " + kinds));
    assertThat(counts).isNotEmpty();
    assertThat(faults).as("see " + root.resolve("report.txt")).isEmpty();
  }

  private void run(GoldenFile file, Sandbox sandbox, Set<String> listed, Writer report)
      throws Exception {
    for (String sql : setUp(file)) {
      sandbox.run(sql);
    }
    boolean asInSpark = true;
    for (String setting : file.settings()) {
      asInSpark &= judge(sandbox, new GoldenFile.Entry(0, setting, "", List.of())).isEmpty();
    }
    for (GoldenFile.Entry entry : file.entries()) {
      Verdict verdict = judge(sandbox, entry).orElse(null);
      if (verdict == null) {
        continue;
      }
      String id = file.name() + "#" + entry.number();
      Verdict.Kind kind = verdict.kind();
      if (kind == Verdict.Kind.DIFFERENT && (listed.contains(id) || !asInSpark)) {
        kind = listed.contains(id) ? Verdict.Kind.LISTED : Verdict.Kind.REFUSED;
      }
      // Once an INSERT or a SET is refused, a script would have stopped.
      asInSpark &= !(kind == Verdict.Kind.REFUSED && entry.sql().matches("(?is)(insert|set)\\b.*"));
      counts
          .computeIfAbsent(
              Area.of(file.name()).orElseThrow(), area -> new EnumMap<>(Verdict.Kind.class))
          .merge(kind, 1, Integer::sum);
      if (kind == Verdict.Kind.DIFFERENT || kind == Verdict.Kind.CRASHED) {
        faults.add(id);
      }
      if (kind != Verdict.Kind.AGREES || (!entry.failed() && !verdict.detail().isEmpty())) {
        report.write("== %s %s\n%s\n-- %s\n\n".formatted(kind, id, entry.sql(), verdict.detail()));
      }
    }
  }

  /** A statement that is no query and succeeds is not counted. */
  private static Optional<Verdict> judge(Sandbox sandbox, GoldenFile.Entry entry)
      throws IOException, InterruptedException {
    try {
      return sandbox.run(entry.sql()).map(answer -> Verdict.ofAnswer(entry, answer));
    } catch (UserException error) {
      return Optional.of(Verdict.ofError(entry, error));
    } catch (RuntimeException | AssertionError | StackOverflowError bug) {
      String trace =
          Throwables.getStackTraceAsString(bug).lines().limit(10).collect(Collectors.joining("\n"));
      return Optional.of(new Verdict(Verdict.Kind.CRASHED, trace));
    }
  }

  /** The time zone and those of the tables of Spark's test suite that the file mentions. */
  private List<String> setUp(GoldenFile file) {
    Map<String, String> tables =
        Map.of(
            "testdata", "AS SELECT int(id) AS key, string(id) AS value FROM range(1, 101)",
            "arraydata",
                "AS VALUES (array(1, 2, 3), array(array(1, 2, 3))), (array(2, 3, 4), array(array(2, 3, 4))) t(arraycol, nestedarraycol)",
            "aggtest", fromFile("a INT, b FLOAT", "agg"),
            "onek", fromFile(TENK_COLUMNS, "onek"),
            "tenk1", fromFile(TENK_COLUMNS, "tenk"));
    String text =
        file.entries().stream()
            .map(GoldenFile.Entry::sql)
            .collect(Collectors.joining())
            .toLowerCase(Locale.ROOT);
    List<String> statements =
        new ArrayList<>(List.of("SET spark.sql.session.timeZone=America/Los_Angeles"));
    tables.forEach(
        (name, definition) -> {
          if (text.contains(name)) {
            statements.add("CREATE TABLE " + name + " " + definition);
          }
        });
    return statements;
  }

  private String fromFile(String columns, String name) {
    return "(%s) USING csv OPTIONS (sep '\\t', path '%s')"
        .formatted(columns, root.resolve("test-data/postgresql/" + name + ".data"));
  }

  private List<String> names() throws IOException {
    Path results = root.resolve("sql-tests/results");
    try (Stream<Path> files = Files.walk(results)) {
      return files
          .map(file -> results.relativize(file).toString())
          .filter(name -> name.endsWith(".sql.out"))
          .map(name -> name.replace(".sql.out", ""))
          .filter(
              name ->
                  Area.of(name).isPresent()
                      && name.matches(System.getProperty("golden.files", ".*")))
          .sorted()
          .toList();
    }
  }

  private static Set<String> listedDifferences() throws IOException {
    return Resources.readLines(Resources.getResource("golden-differences.txt"), UTF_8).stream()
        .filter(line -> !line.startsWith("#"))
        .flatMap(line -> Arrays.stream(line.split(" ", -1)))
        .collect(Collectors.toSet());
  }
}

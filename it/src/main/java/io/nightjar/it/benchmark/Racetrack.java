package io.nightjar.it.benchmark;

import com.google.common.io.MoreFiles;
import io.nightjar.it.peer.Checkout;
import io.nightjar.it.peer.DuckDb;
import io.nightjar.it.peer.PeerScript;
import io.nightjar.it.peer.Spark;
import io.nightjar.it.peer.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Runs a workload on one engine, in a new process with an empty state directory. */
record Racetrack(Checkout checkout, Spark spark, Path dataDirectory) {
  private static final String OUT = "result";

  /** What a careful user would set on one machine. Adaptive execution is on by default. */
  private static final Map<String, String> SPARK_TUNING =
      Map.of("spark.sql.shuffle.partitions", "8", "spark.sql.autoBroadcastJoinThreshold", "64m");

  /**
   * A finished run.
   *
   * @param rows those printed, then those of the workload's check
   */
  record Result(Transcript transcript, List<String> rows) {}

  Result run(Workload workload, Engine engine)
      throws IOException, InterruptedException, SQLException {
    Path scratch = Files.createTempDirectory(dataDirectory, "_run");
    try {
      Transcript transcript =
          Transcript.of(process(workload, engine, scratch), scratch.resolve("errors.txt"));
      List<String> rows = new ArrayList<>(Transcript.rows(transcript.lines()));
      if (workload.check() != null) {
        try (Connection connection = DuckDb.connect()) {
          DuckDb.query(connection, fill(workload.check(), scratch))
              .forEach(row -> rows.add(row.toString()));
        }
      }
      return new Result(transcript, rows);
    } finally {
      MoreFiles.deleteRecursively(scratch);
    }
  }

  private ProcessBuilder process(Workload workload, Engine engine, Path scratch)
      throws IOException {
    List<String> statements =
        (engine == Engine.DUCKDB ? workload.duckDbStatements() : workload.statements())
            .stream().map(statement -> fill(statement, scratch)).toList();
    return switch (engine) {
      case SPARK -> spark.process(new PeerScript(SPARK_TUNING, statements, false), scratch);
      case DUCKDB -> duckDb(statements, scratch);
      case NIGHTJAR -> nightjar(statements, scratch);
    };
  }

  private static ProcessBuilder duckDb(List<String> statements, Path scratch) throws IOException {
    Files.createDirectory(scratch.resolve(OUT));
    Path script = new PeerScript(Map.of(), statements, false).write(scratch.resolve("script.json"));
    String classPath = System.getProperty("java.class.path");
    return new ProcessBuilder(
            Checkout.java(), "-cp", classPath, DuckDb.class.getName(), script.toString())
        .directory(scratch.toFile());
  }

  private ProcessBuilder nightjar(List<String> statements, Path scratch) throws IOException {
    Path script =
        Files.writeString(scratch.resolve("script.sql"), String.join("\n;\n", statements));
    String launcher = checkout.root().resolve("bin/submit-query").toString();
    ProcessBuilder process =
        new ProcessBuilder(launcher, "-f", script.toString(), "--format", "json", "--quiet");
    process.environment().put("NIGHTJAR_STATE_DIR", scratch.resolve("state").toString());
    return process;
  }

  private String fill(String statement, Path scratch) {
    return statement
        .replace("${DATA}", dataDirectory.toString())
        .replace("${OUT}", scratch.resolve(OUT).toString());
  }
}

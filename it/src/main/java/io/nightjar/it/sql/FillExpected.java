package io.nightjar.it.sql;

import com.google.common.io.MoreFiles;
import io.nightjar.it.peer.Checkout;
import io.nightjar.it.peer.PeerScript;
import io.nightjar.it.peer.RowMatcher;
import io.nightjar.it.peer.Spark;
import io.nightjar.it.peer.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code bin/fill-expected}: writes Spark's rows into SQL test files. */
public final class FillExpected {
  private static final Map<String, String> SETTINGS =
      Map.of(
          "spark.sql.catalogImplementation", "hive",
          "spark.sql.shuffle.partitions", "1",
          "spark.default.parallelism", "1",
          "spark.sql.sources.partitionOverwriteMode", "dynamic",
          "spark.hadoop.hive.exec.dynamic.partition.mode", "nonstrict");

  private FillExpected() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length == 0
        || !Arrays.stream(arguments).map(Path::of).allMatch(Files::isRegularFile)) {
      System.err.println("Usage: bin/fill-expected FILE...");
      System.exit(2);
    }
    List<SqlFile> files = new ArrayList<>();
    for (String name : arguments) {
      files.add(SqlFile.read(Path.of(name)));
    }
    List<List<String>> answers = ask(new Spark(Checkout.current()), files);
    List<String> faults = new ArrayList<>();
    for (SqlFile file : files) {
      faults.addAll(fill(file, answers.subList(0, file.cases().size())));
      answers = answers.subList(file.cases().size(), answers.size());
    }
    faults.forEach(System.err::println);
    System.exit(faults.isEmpty() ? 0 : 1);
  }

  private static List<List<String>> ask(Spark spark, List<SqlFile> files)
      throws IOException, InterruptedException {
    Path scratch = Files.createTempDirectory("nightjar-expected");
    try {
      List<String> statements = new ArrayList<>();
      for (SqlFile file : files) {
        Path out = Files.createTempDirectory(scratch, "out");
        file.cases().forEach(each -> statements.add(file.sql(each, out)));
        statements.add("");
      }
      ProcessBuilder process = spark.process(new PeerScript(SETTINGS, statements, true), scratch);
      return Transcript.of(process, scratch.resolve("errors.txt")).byStatement().stream()
          .map(Transcript::rows)
          .toList();
    } finally {
      MoreFiles.deleteRecursively(scratch);
    }
  }

  /** Rewrites the file, and returns where Spark failed although it should not, or the reverse. */
  static List<String> fill(SqlFile file, List<List<String>> answers) throws IOException {
    List<String> faults = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    int copied = 0;
    for (int index = 0; index < answers.size(); index++) {
      SqlFile.Case statement = file.cases().get(index);
      List<String> answer = answers.get(index);
      boolean failed = !answer.isEmpty() && answer.get(0).startsWith("!");
      if (statement.isOwn()) {
        continue;
      }
      if (failed != statement.mustFail()) {
        String what = failed ? "fails: " + answer.get(0).substring(1) : "does not fail";
        faults.add(file.path() + ":" + statement.line() + ": Spark " + what);
      } else if (!failed && statement.expectedAt() >= 0) {
        Stream<String> rows = answer.stream().map(row -> RowMatcher.values(row).toString());
        lines.addAll(file.lines().subList(copied, statement.expectedAt()));
        lines.addAll((statement.isUnordered() ? rows.sorted() : rows).toList());
        copied = statement.expectedAt() + statement.expected().size();
      }
    }
    lines.addAll(file.lines().subList(copied, file.lines().size()));
    Files.write(file.path(), lines);
    return faults;
  }
}

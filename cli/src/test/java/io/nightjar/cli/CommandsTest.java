package io.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.catalog.JsonObject;
import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {
  @TempDir Path directory;

  private record Result(int status, String out, String err) {}

  private interface Program {
    int run(String[] arguments, Map<String, String> environment, OutputStream out, PrintStream err);
  }

  private Result run(Program program, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = program.run(arguments, environment(), out, new PrintStream(err, true, UTF_8));
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private Map<String, String> environment() {
    return Map.of(
        "NIGHTJAR_STATE_DIR",
        directory.resolve("state").toString(),
        "NIGHTJAR_CONF_DIR",
        directory.toString());
  }

  private Result submit(String... arguments) {
    return run(SubmitQuery::run, arguments);
  }

  private Result nightjar(String... arguments) {
    return run(Nightjar::run, arguments);
  }

  @Test
  void onlyRowsGoToStandardOutput() throws IOException {
    Result result =
        submit(
            "-e",
            "-- a comment first\nSET a=b; CREATE TABLE t AS SELECT ${n} AS n, :s AS s; SELECT * FROM t",
            "-d",
            "n=1+1",
            "-p",
            "s=it's=é");
    assertThat(result).isEqualTo(new Result(0, "2\tit's=é\n", ""));
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(directory.resolve("state"))))
        .isEqualTo("rwx------");
  }

  @Test
  void aTableIsAlignedAndHidesControlCharacters() {
    assertThat(
            submit(
                    "--format",
                    "table",
                    "-e",
                    "SELECT * FROM VALUES (5, 'a\\nb'), (100, NULL) AS v(n, text)")
                .out())
        .isEqualTo(
            """
              n | text
            ----+-----
              5 | a\\nb
            100 | NULL
            (2 rows)
            """);
  }

  @Test
  void outputTakesTheLastQueryAsAvro() {
    String out = directory.resolve("out").toString();
    assertThat(submit("-e", "SELECT 1; SELECT 2 AS n", "--output", out))
        .isEqualTo(new Result(0, "1\n", ""));
    assertThat(submit("--format", "json", "-e", "SELECT * FROM avro.`" + out + "`").out())
        .isEqualTo("{\"n\":2}\n");
  }

  @Test
  void aSummaryNamesTargetsAndCountsAgainForARepeatedRun() throws IOException {
    String script =
        "CREATE TABLE t AS SELECT * FROM range(3); INSERT INTO t SELECT * FROM range(2);"
            + " INSERT OVERWRITE DIRECTORY '%s/é out' SELECT * FROM t".formatted(directory);
    Result first = submit("-e", script, "--run-id", "r", "--summary", "-");
    assertThat(properties(first.out()))
        .containsAllEntriesOf(
            Map.of(
                "run.id", "r",
                "run.state", "SUCCEEDED",
                "rows", "10",
                "targets", "2",
                "target.1.name", "default.t",
                "target.1.rows", "5",
                "target.2.location", "file:" + directory + "/é out"));

    Path file = directory.resolve("summary.properties");
    assertThat(submit("-e", script, "--run-id", "r", "--summary", file.toString()))
        .isEqualTo(new Result(0, "", ""));
    assertThat(file).hasContent(first.out());
  }

  @Test
  void aSummaryTellsOfAFailureAndFitsOozie() throws IOException {
    Result wrong = submit("-e", "SELEC 1", "--summary", "-");
    assertThat(wrong.status()).isEqualTo(1);
    assertThat(properties(wrong.out())).containsEntry("run.state", "FAILED");
    assertThat(submit("-e", "SELECT 1", "--summary", directory + "/no/s").status()).isEqualTo(2);

    StringBuilder script = new StringBuilder("FROM range(1)");
    for (int i = 0; i < 6; i++) {
      script.append(
          " INSERT OVERWRITE DIRECTORY '%s/%s%d' SELECT id"
              .formatted(directory, "x".repeat(200), i));
    }
    String many = submit("-e", script.toString(), "--summary", "-").out();
    assertThat(many).hasSizeLessThanOrEqualTo(2048);
    assertThat(properties(many))
        .containsEntry("rows", "6")
        .containsEntry("targets", "6")
        .containsKey("target.1.rows")
        .doesNotContainKey("target.6.rows");
  }

  private static Properties properties(String text) throws IOException {
    Properties properties = new Properties();
    properties.load(new StringReader(text));
    return properties;
  }

  @Test
  void jsonIsWrittenAsItIsPrinted() {
    String query = "SELECT cast(NULL AS INT) AS n, TIMESTAMP '2026-03-01 04:05:06.5' AS at";
    String out = directory.resolve("out").toString();
    submit("-e", query, "--format", "json", "--output", out);
    assertThat(submit("-e", "SELECT * FROM text.`" + out + "`").out())
        .isEqualTo("{\"n\":null,\"at\":\"2026-03-01 04:05:06.5\"}\n");
  }

  @Test
  void aMisspeltSettingIsAWrongCommandLine() {
    Result result = submit("-e", "SELECT 1", "--conf", "nightjar.warehose.dir=/w");
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("Did you mean `nightjar.warehouse.dir`?");
    assertThat(nightjar("runs", "--conf", "nightjar.other=1").status()).isEqualTo(2);
  }

  @Test
  void aTableThatMayNotBeReadIsNotTakenForAnEmptyOne() throws IOException {
    Path parent = directory.resolve("private");
    submit("-e", "CREATE TABLE t USING csv LOCATION '" + parent + "/t' AS SELECT 1 AS n");
    Files.setPosixFilePermissions(parent, Set.of());
    try {
      Result result = submit("-e", "SELECT count(*) FROM t");
      // Root may read anything.
      if (Files.isExecutable(parent)) {
        assertThat(result.out()).isEqualTo("1\n");
      } else {
        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("no permission", parent.toString());
      }
    } finally {
      Files.setPosixFilePermissions(parent, PosixFilePermissions.fromString("rwx------"));
    }
  }

  @Test
  void aSyntaxErrorAnywhereStopsTheWholeScript() {
    Result result = submit("-e", "CREATE TABLE t (n INT);\nSELEC 1");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("SELEC").doesNotContain("\tat ");
    assertThat(submit("-e", "SHOW TABLES").out()).isEmpty();
  }

  @Test
  void checkReportsEveryFaultAndChangesNothing() {
    Result result =
        submit(
            "--check", "-e", "CREATE TABLE t (n INT); SELECT first FROM t; SELECT second FROM t");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("first", "second");
    assertThat(submit("--check", "-e", "CREATE TABLE t (n INT); SELECT n FROM t"))
        .isEqualTo(new Result(0, "", ""));
    assertThat(nightjar("runs", "--json").out()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--quiet",
        "-e x -f y",
        "-f missing.sql",
        "-e x --format avro",
        "-e x --format xml",
        "-e x --overwrite",
        "-e x -d novalue",
        "-e x --mode cluster",
        "-e x --run-id=",
        "-e x --nope",
        "-e x --check --detach"
      })
  void aWrongCommandLineExitsWith2(String line) {
    Result result = submit(line.split(" "));
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.err()).contains("--help").doesNotContain("\tat ");
    assertThat(directory.resolve("state")).doesNotExist();
  }

  @Test
  void rowsThatCannotBeWrittenFailTheCommand() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int value) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    Result result =
        run(
            (arguments, environment, out, err) ->
                SubmitQuery.run(arguments, environment, full, err),
            "-e",
            "SELECT 1");
    assertThat(result.status()).isEqualTo(75);
    assertThat(result.err()).contains("No space left");
  }

  @Test
  void theSiteFileIsRead() throws IOException {
    Files.writeString(
        directory.resolve("nightjar-site.xml"),
        "<configuration><property><name>nightjar.warehouse.dir</name><value>%s/w</value></property></configuration>"
            .formatted(directory));
    assertThat(submit("-e", "CREATE TABLE t AS SELECT 1 AS n").status()).isZero();
    assertThat(directory.resolve("w/t/_SUCCESS")).exists();
  }

  @Test
  void malformedRowsThatAreLetPassAreReported() throws IOException {
    Path file = Files.writeString(directory.resolve("rows.csv"), "1,1\nx,y\n3,3\n4,z\n");
    String view =
        "CREATE TEMPORARY VIEW %s (a INT, b INT) USING csv OPTIONS (path '"
            + file
            + "', mode '%s');";
    Result result =
        submit(
            "-e",
            view.formatted("kept", "PERMISSIVE")
                + view.formatted("lost", "DROPMALFORMED")
                + "SELECT sum(a), sum(b) FROM (SELECT * FROM kept UNION ALL SELECT * FROM lost)");
    assertThat(result.out()).isEqualTo("12\t8\n");
    assertThat(result.err().lines())
        .containsExactly(
            "Statement 3: 2 malformed rows of kept, read with NULLs",
            "Statement 3: 2 malformed rows of lost, dropped");
  }

  @Test
  void calibratingRefusesAtOnceWhatItCouldNotFinish() {
    assertThat(nightjar("calibrate", "--cluster").err()).contains("needs a cluster");
    Result nowhere =
        run(
            (arguments, environment, out, err) ->
                Nightjar.run(
                    arguments,
                    Map.of("NIGHTJAR_STATE_DIR", directory.resolve("state").toString()),
                    out,
                    err),
            "calibrate");
    assertThat(nowhere.status()).isEqualTo(1);
    assertThat(nowhere.err()).contains("NIGHTJAR_CONF_DIR");
  }

  @Test
  void theShippedSiteFileExplainsEverySetting() throws IOException {
    String site = Files.readString(Path.of("../conf/nightjar-site.xml"));
    for (Coefficient coefficient : Coefficient.values()) {
      assertThat(site).contains(coefficient.key());
    }
    for (Setting setting : Setting.values()) {
      String value = setting.defaultValue().isEmpty() ? "" : setting.defaultValue() + "</value>";
      assertThat(site).contains("<name>" + setting.key() + "</name><value>" + value);
    }
  }

  @Test
  void aRunCanBeLookedAtAfterwards() throws IOException {
    String id = "sales/2026-03-01T00:00";
    submit("--run-id", id, "-e", "SELECT * FROM range(3) WHERE 'hunter2' <> ''");

    JsonObject status = Json.parse(nightjar("status", id, "--json").out());
    assertThat(status.text("state")).isEqualTo("SUCCEEDED");
    assertThat(
            status.list(
                "stages",
                stage -> List.of(stage.text("state"), stage.text("attempts"), stage.text("rows"))))
        .containsExactly(List.of("SUCCEEDED", "1", "3"));
    assertThat(nightjar("status", id).out()).contains("SUCCEEDED", "job_local");
    assertThat(nightjar("runs").out()).contains(id, "1 of 1");
    assertThat(nightjar("logs", id).out()).contains("gave 3 rows").doesNotContain("hunter2");
    assertThat(nightjar("wait", id)).isEqualTo(new Result(0, "0\n1\n2\n", ""));
    assertThat(nightjar("cancel", id).err()).contains("already ended");
    assertThat(nightjar("clean", "--trash").status()).isZero();
    assertThat(nightjar("logs", id).err()).contains("expired");
    assertThat(nightjar("status", "other").err()).contains("no run other");
  }

  @Test
  void helpListsEveryCommand() {
    assertThat(nightjar("--help").out())
        .contains(
            "runs",
            "status",
            "wait",
            "logs",
            "cancel",
            "resume",
            "scheduler",
            "clean",
            "dev-cluster");
    assertThat(nightjar().status()).isEqualTo(2);
  }
}

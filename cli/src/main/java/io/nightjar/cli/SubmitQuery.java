package io.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.nightjar.compiler.parse.Script;
import io.nightjar.compiler.statement.OutputDirectory;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.Submission;
import io.nightjar.scheduler.run.Cleaner;
import io.nightjar.scheduler.run.CompilerWarmUp;
import io.nightjar.scheduler.run.ParsedSubmission;
import io.nightjar.scheduler.run.Services;
import io.nightjar.scheduler.run.StopSignal;
import io.nightjar.scheduler.run.Submitter;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import io.nightjar.scheduler.zookeeper.Coordinators;
import io.nightjar.stages.local.LocalStageRunner;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code bin/submit-query}: runs a script. */
@CommandLine.Command(
    name = "submit-query",
    sortOptions = false,
    customSynopsis = "submit-query (-f FILE | -e SQL) [options]",
    description = "Runs a script of Spark SQL or HiveQL. Rows go to standard output.%n",
    exitCodeListHeading = "%nExit status:%n",
    exitCodeList = {
      " 0:Every statement is published.",
      " 1:A statement is wrong, or its data is.",
      " 2:The command line is wrong.",
      "75:The surroundings failed. The same command with the run id goes on from there."
    })
public final class SubmitQuery implements Callable<Integer> {
  private static final int MAX_RUN_ID_LENGTH = 200;
  private static final int MAX_SCRIPT_BYTES = 64 << 20;

  @Option(
      names = {"-f", "--file"},
      paramLabel = "FILE",
      description = "The script, in UTF-8.")
  private @Nullable String file;

  @Option(
      names = {"-e", "--execute"},
      paramLabel = "SQL",
      description = "The script itself.")
  private @Nullable String sql;

  @Option(
      names = {"-d", "--define", "--hivevar"},
      paramLabel = "NAME=VALUE",
      description = "Fills $${NAME} and $${hivevar:NAME} with SQL text.")
  private Map<String, String> variables = new LinkedHashMap<>();

  @Option(
      names = {"-p", "--parameter"},
      paramLabel = "NAME=VALUE",
      description = "Binds :NAME as a value, which is never read as SQL.")
  private Map<String, String> parameters = new LinkedHashMap<>();

  @Option(
      names = "--output",
      paramLabel = "URI",
      description = "Writes the last query's rows to this directory, with _SUCCESS.")
  private @Nullable String output;

  @Option(
      names = "--overwrite",
      description = "Lets --output replace a directory that is not empty.")
  private boolean overwrite;

  @Option(
      names = "--format",
      paramLabel = "F",
      description =
          "table, csv, tsv or json; with --output also avro, parquet or orc. Default: table on a terminal, tsv in a pipe, avro with --output.")
  private @Nullable Format format;

  @Option(
      names = "--run-id",
      paramLabel = "ID",
      description = "Names the run, which then takes effect once, however often it is submitted.")
  private @Nullable String runId;

  @Option(names = "--detach", description = "Hands the run over, prints its id and returns.")
  private boolean detach;

  @Option(
      names = "--mode",
      paramLabel = "M",
      description = "Where stages run: auto (the default), local or cluster.")
  private Submission.Mode mode = Submission.Mode.AUTO;

  @Option(
      names = "--check",
      description = "Parses, validates and plans the script; runs and changes nothing.")
  private boolean check;

  @Option(
      names = "--summary",
      paramLabel = "FILE",
      description =
          "Writes the run's id, state, targets and row counts as Java properties; - is standard output.")
  private @Nullable String summary;

  @Option(names = "--quiet", description = "Prints nothing on standard error but errors.")
  private boolean quiet;

  @Mixin private CommonOptions common = new CommonOptions();

  private final Console console;
  private final Signals signals;
  private final Future<?> compilerLoaded;
  private final CommandLine commandLine;

  private SubmitQuery(Console console, Signals signals, Future<?> compilerLoaded) {
    this.compilerLoaded = compilerLoaded;
    this.console = console;
    this.signals = signals;
    commandLine = new CommandLine(this);
  }

  public static void main(String[] arguments) {
    Threads.daemon("warm-up", LocalStageRunner::warmUp).start();
    Future<?> compilerLoaded =
        Threads.start(
            "compiler warm-up", Executors.callable(() -> Threads.attempt(CompilerWarmUp::run)));
    Commands.exitWith(
        signals ->
            new SubmitQuery(Console.ofProcess(), signals, compilerLoaded).execute(arguments));
  }

  /** Runs the command in this JVM, which it leaves as it found it, and gives the exit status. */
  public static int run(
      String[] arguments, Map<String, String> environment, OutputStream out, PrintStream err) {
    return new SubmitQuery(
            Console.of(environment, out, err),
            new Signals(),
            CompletableFuture.completedFuture(true))
        .execute(arguments);
  }

  private int execute(String[] arguments) {
    return Commands.execute(commandLine, arguments, console);
  }

  @Override
  public Integer call() {
    checkOptions();
    Submission submission =
        new Submission(
            readScript(),
            variables,
            parameters,
            common.settings,
            output == null
                ? null
                : new OutputDirectory(
                    output, Objects.requireNonNullElse(format, Format.AVRO).ofFiles(), overwrite),
            mode,
            console.workingDirectory().toString(),
            runId != null || detach);
    if (check) {
      return Commands.conclude(() -> check(submission), console, common.verbose);
    }
    String id = runId != null ? runId : newRunId();
    RunSummary outcome = new RunSummary(id);
    int status = Commands.conclude(() -> submit(id, submission, outcome), console, common.verbose);
    String destination = summary;
    if (destination == null) {
      return status;
    }
    int written =
        Commands.conclude(
            () -> outcome.write(status, destination, console), console, common.verbose);
    return status == 0 ? written : status;
  }

  private void checkOptions() {
    require((file == null) != (sql == null), "Give the script with either -f FILE or -e SQL");
    require(output == null || !output.isBlank(), "--output needs a directory");
    require(output != null || !overwrite, "--overwrite needs --output");
    require(
        output != null || format == null || format.isPrintable(),
        "--format " + format + " needs --output");
    require(
        output == null || format != Format.TABLE, "--format table cannot be written to --output");
    require(
        summary == null || !(check || detach),
        "--summary tells how a run ended, so it does not go with --check or --detach");
    require(
        summary == null || RunSummary.canWrite(summary, console),
        "--summary cannot write to "
            + summary
            + ": name a file in a directory that you may write to");
    require(!(check && detach), "--check runs nothing, so it cannot be detached");
    require(
        mode != Submission.Mode.CLUSTER || Installation.of(console.environment()).hasCluster(),
        "--mode cluster needs a cluster: set HADOOP_CONF_DIR");
    require(
        runId == null
            || (runId.matches("[^\\s\\p{Cntrl}-][^\\s\\p{Cntrl}]*")
                && Coordinators.nodeName(runId).length() <= MAX_RUN_ID_LENGTH),
        "--run-id takes a short name without spaces, such as sales-2026-03-01");
  }

  private void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new CommandLine.ParameterException(commandLine, otherwise);
    }
  }

  private String readScript() {
    if (file == null) {
      return requireNonNull(sql);
    }
    try (InputStream input = Files.newInputStream(console.workingDirectory().resolve(file))) {
      byte[] bytes = input.readNBytes(MAX_SCRIPT_BYTES + 1);
      require(bytes.length <= MAX_SCRIPT_BYTES, file + " is too large to be a script");
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw new CommandLine.ParameterException(
          commandLine, file + " is not UTF-8 text: convert it, such as with iconv", e);
    } catch (IOException e) {
      throw new CommandLine.ParameterException(
          commandLine, "Cannot read the script " + file + " (" + Ending.describe(e) + ")", e);
    }
  }

  private Ending check(Submission submission) throws IOException, InterruptedException {
    try (Services services = common.open(console)) {
      Threads.join(compilerLoaded);
      Script script = Script.parse(submission.script(), variables, parameters, common.settings);
      List<String> faults = new Submitter(services).check(submission, script);
      return faults.isEmpty()
          ? Ending.SUCCESS
          : Ending.permanent(String.join("\n\nError: ", faults));
    }
  }

  private Ending submit(String id, Submission submission, RunSummary outcome)
      throws IOException, InterruptedException {
    Future<ParsedSubmission> parsing =
        Threads.start(
            "parser",
            () -> {
              Threads.join(compilerLoaded);
              return ParsedSubmission.of(submission);
            });
    try (Services services = common.open(console)) {
      ParsedSubmission parsed = Threads.join(parsing);
      if (detach) {
        if (new Submitter(services).enqueue(id, parsed) && !services.runs().hasStandby()) {
          BackgroundScheduler.start(id, common.settings, console);
        }
        console.println(id);
        return Ending.SUCCESS;
      }
      Terminal terminal = new Terminal(console, format, quiet);
      Ending ending =
          new Submitter(services)
              .submit(id, parsed, terminal, signals.meaning(StopSignal.Reason.CANCELLED));
      if (summary != null) {
        services.runs().find(id).ifPresent(outcome::describe);
      }
      Threads.attempt(new Cleaner(services)::removeExpiredIfDue);
      return ending;
    }
  }

  private static String newRunId() {
    DateTimeFormatter time = DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-", Locale.ROOT);
    return time.format(Instant.now().atZone(ZoneOffset.UTC)) + Tokens.next().substring(0, 8);
  }
}

package io.nightjar.cli;

import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.run.Cleaner;
import io.nightjar.scheduler.run.Services;
import io.nightjar.scheduler.run.Standby;
import io.nightjar.scheduler.run.StopSignal;
import io.nightjar.scheduler.run.Submitter;
import io.nightjar.scheduler.storage.Threads;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code bin/nightjar}: looks after runs. */
@Command(
    name = "nightjar",
    description = "Looks after the runs that submit-query starts.",
    synopsisSubcommandLabel = "COMMAND")
public final class Nightjar {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  private final Console console;
  private final Signals signals;

  /** The options of the commands that print a run's rows. */
  static final class RowOptions {
    @Option(
        names = "--format",
        paramLabel = "F",
        description = "table, csv, tsv or json. Default: table on a terminal, tsv in a pipe.")
    @Nullable Format format;

    @Option(names = "--quiet", description = "Prints nothing on standard error but errors.")
    boolean quiet;
  }

  private interface Body {
    Ending run(Services services) throws IOException, InterruptedException;
  }

  private Nightjar(Console console, Signals signals) {
    this.console = console;
    this.signals = signals;
  }

  public static void main(String[] arguments) {
    Commands.exitWith(signals -> new Nightjar(Console.ofProcess(), signals).execute(arguments));
  }

  /** Runs the command in this JVM, which it leaves as it found it, and gives the exit status. */
  public static int run(
      String[] arguments, Map<String, String> environment, OutputStream out, PrintStream err) {
    return new Nightjar(Console.of(environment, out, err), new Signals()).execute(arguments);
  }

  private int execute(String[] arguments) {
    // Only for the help: it needs other jars, so the launcher starts it as a program of its own.
    CommandSpec devCluster = CommandSpec.create();
    devCluster
        .usageMessage()
        .description("Starts HDFS, YARN and ZooKeeper on loopback, in --dir DIR.");
    return Commands.execute(
        new CommandLine(this).addSubcommand("dev-cluster", devCluster), arguments, console);
  }

  @Command(name = "runs", description = "Lists the open runs and the latest others.")
  int runs(
      @Option(
              names = "--limit",
              paramLabel = "N",
              defaultValue = "50",
              description = "How many ended runs to list. Default: 50.")
          int limit,
      @Option(names = "--json", description = "One JSON object a line.") boolean json,
      @Mixin CommonOptions common) {
    return with(
        common,
        services -> {
          RunReports.printRuns(services.runs().list(Math.max(0, limit)), json, console);
          return Ending.SUCCESS;
        });
  }

  @Command(name = "status", description = "Shows a run's state, statements and stages.")
  int status(
      @Parameters(paramLabel = "ID", description = "The run.") String id,
      @Option(names = "--json", description = "One JSON object.") boolean json,
      @Mixin CommonOptions common) {
    return with(
        common,
        services -> {
          RunReports.printStatus(services.runs().require(id), json, console);
          return Ending.SUCCESS;
        });
  }

  @Command(
      name = "wait",
      description = "Waits for a run, prints its rows and exits with its status.")
  int await(
      @Parameters(paramLabel = "ID", description = "The run.") String id,
      @Mixin RowOptions rows,
      @Mixin CommonOptions common) {
    return with(
        common,
        services ->
            new Submitter(services)
                .await(id, new Terminal(console, rows.format, rows.quiet), new StopSignal()));
  }

  @Command(name = "logs", description = "Prints a run's log.")
  int logs(
      @Parameters(paramLabel = "ID", description = "The run.") String id,
      @Mixin CommonOptions common) {
    return with(
        common,
        services -> {
          new Submitter(services).copyLogs(id, console.out());
          return Ending.SUCCESS;
        });
  }

  @Command(name = "cancel", description = "Stops a run and its jobs.")
  int cancel(
      @Parameters(paramLabel = "ID", description = "The run.") String id,
      @Mixin CommonOptions common) {
    return with(
        common,
        services -> {
          RunState state = new Submitter(services).cancel(id);
          return state == RunState.CANCELLED
              ? Ending.SUCCESS
              : Ending.permanent("Run " + id + " has already ended: it is " + state);
        });
  }

  @Command(name = "resume", description = "Continues an interrupted, cancelled or failed run.")
  int resume(
      @Parameters(paramLabel = "ID", description = "The run.") String id,
      @Mixin RowOptions rows,
      @Mixin CommonOptions common) {
    return with(
        common,
        services ->
            new Submitter(services)
                .resume(
                    id,
                    new Terminal(console, rows.format, rows.quiet),
                    signals.meaning(StopSignal.Reason.CANCELLED)));
  }

  @Command(
      name = "scheduler",
      description = "Stands by to run detached runs and those whose owner died.")
  int scheduler(
      @Option(
              names = "--only",
              paramLabel = "ID",
              description = "Sees this one run through, and exits.")
          @Nullable String only,
      @Mixin CommonOptions common)
      throws IOException {
    BackgroundScheduler.inheritedSettings(console).forEach(common.settings::putIfAbsent);
    return with(
        common,
        services -> {
          // With no other scheduler to hand a lone run to, a signal cancels it.
          StopSignal stop =
              signals.meaning(
                  only == null ? StopSignal.Reason.HANDED_OVER : StopSignal.Reason.CANCELLED);
          Standby standby =
              new Standby(services, event -> Threads.attempt(() -> console.println(event)), stop);
          if (only == null) {
            standby.serve();
          } else {
            standby.serveOnly(only);
            Threads.attempt(new Cleaner(services)::removeExpiredIfDue);
          }
          return Ending.SUCCESS;
        });
  }

  @Command(name = "clean", description = "Removes the scratch, rows and logs of ended runs now.")
  int clean(
      @Option(
              names = "--trash",
              description = "Also empties the trash of replaced and dropped data.")
          boolean trash,
      @Option(
              names = "--abandon",
              paramLabel = "TOKEN",
              description =
                  "Only gives up a publication whose files can never be moved into place.")
          @Nullable String abandoned,
      @Mixin CommonOptions common) {
    return with(
        common,
        services -> {
          Cleaner cleaner = new Cleaner(services);
          if (abandoned != null) {
            cleaner.abandon(abandoned);
            return Ending.SUCCESS;
          }
          cleaner.removeEnded();
          if (trash) {
            cleaner.emptyTrash();
          }
          return Ending.SUCCESS;
        });
  }

  @Command(
      name = "calibrate",
      description = "Times small queries, and fits the planner's costs to them.")
  int calibrate(
      @Option(names = "--cluster", description = "Fits only the price of a job on YARN.")
          boolean cluster,
      @Option(names = "--dry-run", description = "Prints the fit, and does not store it.")
          boolean dryRun,
      @Mixin CommonOptions common) {
    return with(
        common,
        services ->
            Calibrate.run(
                services, cluster, dryRun, console, signals.meaning(StopSignal.Reason.CANCELLED)));
  }

  private int with(CommonOptions common, Body body) {
    return Commands.conclude(
        () -> {
          try (Services services = common.open(console)) {
            return body.run(services);
          }
        },
        console,
        common.verbose);
  }
}

package io.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.storage.Threads;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import picocli.CommandLine;

/** What both programs do around a command: read its line, run it, and give the exit status. */
final class Commands {
  private static final int WRONG_COMMAND_LINE = 2;
  private static final Duration STOP_PATIENCE = Duration.ofSeconds(20);

  private Commands() {}

  /** Runs a program as a process. A signal lets it stop its jobs and record that it did. */
  static void exitWith(Function<Signals, Integer> program) {
    // No option has such a type, and picocli would load them all.
    System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
    Signals signals = new Signals();
    CountDownLatch ended = new CountDownLatch(1);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (signals.deliver()) {
                    Threads.attempt(
                        () -> ended.await(STOP_PATIENCE.toMillis(), TimeUnit.MILLISECONDS));
                  }
                }));
    int status = program.apply(signals);
    ended.countDown();
    System.exit(status);
  }

  static int execute(CommandLine program, String[] arguments, Console console) {
    program
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setAllowOptionsAsOptionParameters(true)
        .setOut(new PrintWriter(new OutputStreamWriter(console.out(), UTF_8), true))
        .setErr(new PrintWriter(new OutputStreamWriter(console.err(), UTF_8), true))
        .setParameterExceptionHandler((mistake, unused) -> explain(mistake));
    try {
      return Threads.join(Threads.start("command", () -> program.execute(arguments)));
    } catch (IOException | InterruptedException | Error e) {
      return report(e, console, false);
    }
  }

  private static int explain(CommandLine.ParameterException mistake) {
    PrintWriter err = mistake.getCommandLine().getErr();
    err.println(mistake.getMessage());
    CommandLine.UnmatchedArgumentException.printSuggestions(mistake, err);
    err.println("See `" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
    return WRONG_COMMAND_LINE;
  }

  /** Runs a command's body, and turns its ending or its failure into a message and a status. */
  static int conclude(Callable<Ending> body, Console console, boolean verbose) {
    Logging.configure(verbose);
    try {
      return report(body.call(), console);
    } catch (CommandLine.ParameterException e) {
      throw e;
    } catch (Exception | OutOfMemoryError | StackOverflowError e) {
      return report(e, console, verbose);
    }
  }

  private static int report(Throwable failure, Console console, boolean verbose) {
    if (verbose) {
      failure.printStackTrace(console.err());
    }
    return report(Ending.of(failure), console);
  }

  private static int report(Ending ending, Console console) {
    if (!ending.message().isEmpty()) {
      console.err().println("Error: " + ending.message());
    }
    return ending.exitStatus();
  }
}

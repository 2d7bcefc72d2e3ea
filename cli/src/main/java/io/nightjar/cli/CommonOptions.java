package io.nightjar.cli;

import io.nightjar.scheduler.run.Services;
import io.nightjar.scheduler.run.StageRunners;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.storage.DurableSteps;
import java.io.IOException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Option;

/** The options of every command. */
final class CommonOptions {
  @Option(
      names = {"--conf", "--hiveconf"},
      paramLabel = "KEY=VALUE",
      description = "A nightjar.* or Hadoop setting for this command.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--verbose", description = "Print logs and stack traces.")
  boolean verbose;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Print this help.")
  boolean help;

  Services open(Console console) throws IOException {
    Installation installation = Installation.of(console.environment());
    return Services.open(
        installation,
        installation.readSettings().with(settings),
        Clock.systemUTC(),
        DurableSteps.UNWATCHED,
        StageRunners.Factory.HADOOP);
  }
}

package io.nightjar.cli;

import io.nightjar.scheduler.run.Services;
import io.nightjar.scheduler.run.StageRunners;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.settings.RunSettings;
import io.nightjar.scheduler.storage.DurableSteps;
import java.io.IOException;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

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

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  Services open(Console console) throws IOException {
    for (String key : settings.keySet()) {
      Optional<String> fault = RunSettings.misspelling(key);
      if (fault.isPresent()) {
        throw new ParameterException(Objects.requireNonNull(command).commandLine(), fault.get());
      }
    }
    Installation installation = Installation.of(console.environment());
    return Services.open(
        installation,
        installation.readSettings().with(settings),
        Clock.systemUTC(),
        DurableSteps.UNWATCHED,
        StageRunners.Factory.HADOOP);
  }
}

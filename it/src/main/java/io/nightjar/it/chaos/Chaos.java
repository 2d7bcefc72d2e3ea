package io.nightjar.it.chaos;

import picocli.CommandLine;

/** {@code bin/chaos}. */
@CommandLine.Command(
    name = "chaos",
    description =
        "Does harm to processes that it has started, and checks that no row is lost or doubled. Exits with 1 if a check fails.",
    subcommands = {EmbeddedChaos.class, ClusterChaos.class, ResumeTiming.class})
public final class Chaos {
  @CommandLine.Option(
      names = "--help",
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Shows this text.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Chaos()).execute(arguments));
  }
}

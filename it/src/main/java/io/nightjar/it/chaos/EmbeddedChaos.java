package io.nightjar.it.chaos;

import io.nightjar.it.chaos.RunWatcher.Activity;
import io.nightjar.it.process.Command;
import io.nightjar.it.process.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** {@code bin/chaos embedded}. */
@CommandLine.Command(
    name = "embedded",
    description =
        "Kills submitters that share a state directory and its tables, and resubmits their runs until they finish.")
final class EmbeddedChaos extends Experiment {
  private static final int KILLS_PER_REPORT = 20;

  /** The processes live for seconds, so compiling well would not pay. */
  private static final Map<String, String> SHORT_LIVED =
      Map.of("NIGHTJAR_OPTS", "-Xmx512m -XX:TieredStopAtLevel=1");

  @Option(
      names = "--seed",
      paramLabel = "N",
      description = "Draws the moments of the kills (default: 1).")
  private long seed = 1;

  @Option(names = "--kills", paramLabel = "N", description = "How many (default: 200).")
  private int kills = 200;

  @Option(
      names = "--submitters",
      paramLabel = "N",
      description = "How many run at once (default: 3).")
  private int submitters = 3;

  private final AtomicInteger scripts = new AtomicInteger();
  private final AtomicInteger killsClaimed = new AtomicInteger();
  private final Map<Activity, Integer> killsByActivity = new EnumMap<>(Activity.class);
  private int killed;
  private int hostsKilled;

  @Override
  void checkOptions() {
    requireOption(kills > 0 && submitters > 0, "--kills and --submitters must be at least 1");
  }

  @Override
  void run(Path directory) throws IOException, InterruptedException {
    try (Commands commands = new Commands(directory, SHORT_LIVED)) {
      commands.launch("submit-query", "-e", Bookkeeping.SET_UP).output();
      long start = System.nanoTime();
      submitConcurrently(commands);
      System.out.printf(
          "Seed %d: %d kills in %.0f s, among %d runs of %d submitters%n",
          seed, killed, secondsSince(start), scripts.get(), submitters);
      killsByActivity.forEach(
          (activity, count) -> System.out.printf("%5d %s%n", count, activity.description));
      System.out.printf("%5d of all these hosted ZooKeeper for other runs%n", hostsKilled);
      audit(commands);
    }
  }

  private void submitConcurrently(Commands commands) throws IOException, InterruptedException {
    ExecutorService threads = Executors.newFixedThreadPool(submitters);
    CompletionService<Boolean> finished = new ExecutorCompletionService<>(threads);
    Random seeds = new Random(seed);
    try {
      for (int submitter = 0; submitter < submitters; submitter++) {
        Random random = new Random(seeds.nextLong());
        var unused =
            finished.submit(
                () -> {
                  while (killsClaimed.get() < kills) {
                    finishScript(commands, scripts.incrementAndGet(), random);
                  }
                  return true;
                });
      }
      for (int submitter = 0; submitter < submitters; submitter++) {
        finished.take().get();
      }
    } catch (ExecutionException e) {
      throw new IOException(String.valueOf(e.getCause()), e);
    } finally {
      threads.shutdownNow();
    }
  }

  /** The first process that is not killed must succeed. */
  private void finishScript(Commands commands, int number, Random random)
      throws IOException, InterruptedException {
    String id = "script-" + number;
    while (true) {
      Command command =
          commands.launch("submit-query", "--run-id", id, "-e", Bookkeeping.script(number));
      RunWatcher watcher = new RunWatcher(commands.state(), id, command.process().pid());
      if (!Ambush.draw(random).await(command, watcher)
          || !kill(command, watcher, commands.state())) {
        checkLines("The rows of " + id, command.output().lines().toList(), Bookkeeping.PRINTED);
        return;
      }
    }
  }

  /** False if the kills are used up, or the process ended first. */
  private boolean kill(Command command, RunWatcher watcher, Path state)
      throws IOException, InterruptedException {
    if (killsClaimed.incrementAndGet() <= kills) {
      boolean host = ZooKeeperUsers.hostsOthers(state, command.process().pid());
      command.process().destroyForcibly();
      if (command.status() == Command.KILLED) {
        count(watcher.lastActivity(), host);
        return true;
      }
    }
    killsClaimed.decrementAndGet();
    return false;
  }

  private synchronized void count(Activity activity, boolean host) {
    killsByActivity.merge(activity, 1, Integer::sum);
    hostsKilled += host ? 1 : 0;
    if (++killed % KILLS_PER_REPORT == 0) {
      System.err.printf("%d of %d kills%n", killed, kills);
    }
  }

  private void audit(Commands commands) throws IOException, InterruptedException {
    Path audit =
        Files.writeString(
            commands.state().resolveSibling("audit.sql"), Bookkeeping.audit(scripts.get()));
    List<String> rows =
        commands.launch("submit-query", "-f", audit.toString()).output().lines().toList();
    checkLines("The tables", rows, Bookkeeping.expectedAudit(scripts.get()));
    try (Stream<Path> files = Files.walk(commands.state().resolve("warehouse"))) {
      List<Path> left =
          files.filter(file -> file.getFileName().toString().startsWith(".nightjar-")).toList();
      check(left.isEmpty(), "Work areas are left: " + left);
    }
    System.out.println(
        "Each statement took effect once, and every process that was not killed succeeded");
  }
}

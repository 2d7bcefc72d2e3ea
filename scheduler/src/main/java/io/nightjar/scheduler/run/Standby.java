package io.nightjar.scheduler.run;

import io.nightjar.runtime.error.UserException;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.OwnershipLostException;
import io.nightjar.scheduler.journal.RunJournal;
import io.nightjar.scheduler.journal.RunRecord;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.settings.Setting;
import io.nightjar.scheduler.storage.Threads;
import io.nightjar.scheduler.storage.Tokens;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;

/** Runs one user's detached runs, and those whose owner has died, with nobody resubmitting. */
public final class Standby {
  /** How long a live owner is given to take its lease again after an outage of ZooKeeper. */
  static final Duration GRACE = Duration.ofSeconds(2);

  private static final Duration POLL = Duration.ofMillis(250);
  private static final Duration CLEANING_PERIOD = Duration.ofMinutes(10);
  private static final Duration PAUSE_AFTER_FAULT = Duration.ofSeconds(5);

  private final Services services;
  private final Consumer<String> events;
  private final StopSignal stop;
  private final Map<String, Future<?>> driven = new HashMap<>();
  private final Map<String, Long> ownerlessSinceNanos = new HashMap<>();

  /** Raising the signal as a hand-over leaves the runs in progress to other schedulers. */
  public Standby(Services services, Consumer<String> events, StopSignal stop) {
    this.services = services;
    this.events = events;
    this.stop = stop;
  }

  /** Serves until it is stopped. */
  public void serve() throws IOException, InterruptedException {
    CompilerWarmUp.run();
    String name = Tokens.next();
    int capacity = services.settings().count(Setting.STANDBY_RUNS);
    ScheduledExecutorService cleaning = Threads.timer("cleaner");
    Threads.repeat(
        cleaning, CLEANING_PERIOD, CLEANING_PERIOD, new Cleaner(services)::removeExpired);
    try {
      services.runs().announceStandby(name);
      events.accept("ready");
      do {
        services.runs().announceStandby(name);
        Threads.attempt(() -> adoptOrphans(capacity));
      } while (!stop.await(POLL));
      services.runs().withdrawStandby(name);
      for (Future<?> run : driven.values()) {
        Threads.join(run);
      }
    } finally {
      cleaning.shutdown();
    }
  }

  /** Stands by for one run, until it has ended. */
  public void serveOnly(String id) throws IOException {
    while (stop.reason().isEmpty() && isUnfinished(id)) {
      adopt(id);
      services.runs().awaitRelease(id);
    }
  }

  private void adoptOrphans(int capacity) throws IOException {
    driven.values().removeIf(Future::isDone);
    Map<String, RunRecord> orphans = new HashMap<>();
    for (String id : services.runs().openIds()) {
      if (!driven.containsKey(id) && isUnfinished(id) && !services.runs().isOwned(id)) {
        services.runs().openRecord(id).ifPresent(record -> orphans.put(id, record));
      }
    }
    ownerlessSinceNanos.keySet().retainAll(orphans.keySet());
    List<Map.Entry<String, RunRecord>> oldestFirst = new ArrayList<>(orphans.entrySet());
    oldestFirst.sort(Comparator.comparing(orphan -> orphan.getValue().submitted()));
    for (Map.Entry<String, RunRecord> orphan : oldestFirst) {
      String id = orphan.getKey();
      long since = ownerlessSinceNanos.computeIfAbsent(id, unused -> System.nanoTime());
      boolean due =
          orphan.getValue().state() == RunState.QUEUED
              || System.nanoTime() - since >= GRACE.toNanos();
      if (due && driven.size() < capacity) {
        driven.put(id, Threads.start("run " + id, Executors.callable(() -> adoptOrReport(id))));
      }
    }
  }

  private boolean isUnfinished(String id) throws IOException {
    return services.runs().openRecord(id).filter(record -> !record.state().hasEnded()).isPresent();
  }

  private void adoptOrReport(String id) {
    try {
      adopt(id);
    } catch (IOException | RuntimeException e) {
      events.accept("Run " + id + " cannot be taken now: " + Ending.describe(e));
      Threads.attempt(() -> stop.await(PAUSE_AFTER_FAULT));
    }
  }

  private void adopt(String id) throws IOException {
    Optional<RunJournal> claimed = Retirement.tryClaim(services, id);
    if (claimed.isEmpty()) {
      return;
    }
    RunJournal journal = claimed.get();
    try {
      if (journal.isCancelRequested()) {
        new Submitter(services).markCancelled(journal);
      } else if (services.runs().isRecorded(id) && !journal.record().state().hasEnded()) {
        events.accept("Run " + id + " taken");
        Ending ending = drive(journal);
        events.accept(
            ("Run " + id + " " + journal.record().state() + " " + ending.message()).strip());
      }
    } catch (OwnershipLostException e) {
      // To stop in order is not to die. This does nothing if another has the run already.
      Threads.attempt(journal::forgetAdoptions);
      events.accept("Run " + id + " is left to another scheduler");
    } finally {
      Retirement.letGo(services, journal);
    }
  }

  private Ending drive(RunJournal journal) throws IOException {
    RunRecord record = journal.record();
    // A run that brings down its JVM would otherwise bring down every standby in turn.
    int deaths = journal.countAdoption();
    if (deaths >= services.settings().count(Setting.RETRY_ATTEMPTS)) {
      return giveUp(
          journal,
          "Run %s got no further under %d standby schedulers in a row, and may be what ends them. `nightjar resume %s` continues it"
              .formatted(journal.id(), deaths, journal.id()));
    }
    ParsedSubmission parsed;
    try {
      parsed = ParsedSubmission.stored(services.files(), journal.id(), record);
    } catch (UserException e) {
      return giveUp(journal, String.valueOf(e.getMessage()));
    }
    journal.update(record.withState(RunState.RUNNING, Ending.SUCCESS, services.clock().instant()));
    return RunDriver.drive(
        services, journal, parsed, new Attendance(services, RunObserver.ABSENT, stop));
  }

  private Ending giveUp(RunJournal journal, String reason) throws IOException {
    Ending ending = Ending.temporary(reason);
    LeftoverJobs.kill(services, journal.view());
    journal.update(journal.record().withState(RunState.FAILED, ending, services.clock().instant()));
    return ending;
  }
}

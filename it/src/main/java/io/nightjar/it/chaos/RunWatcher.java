package io.nightjar.it.chaos;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells from a run's directory what the process that owns it is doing. It only reads. */
final class RunWatcher {
  /** What an owner does after a line of its log. */
  enum Activity {
    RECOVERING("taking the run up"),
    PLANNING("planning"),
    WAITING("waiting for a lock"),
    COMPUTING("running a stage"),
    AFTER_STAGE("just after a stage"),
    PUBLISHING("publishing"),
    ENDING("ending the run");

    final String description;

    Activity(String description) {
      this.description = description;
    }
  }

  private final Path runs;
  private final String runId;
  private final String firstLine;
  private @Nullable Path log;

  RunWatcher(Path state, String runId, long pid) {
    runs = state.resolve("runs");
    this.runId = runId;
    firstLine = "Process " + pid + " takes run";
  }

  /** All that it has begun, in order. A publication is logged only as the stage before it. */
  List<Activity> activities() throws IOException {
    if (log == null) {
      for (Path file : runFiles("log-")) {
        log = read(file).contains(firstLine) ? file : log;
      }
    }
    return log == null
        ? List.of()
        : read(log).lines().flatMap(line -> activity(line).stream()).toList();
  }

  /** What it was doing when it died. */
  Activity lastActivity() throws IOException {
    List<Activity> activities = activities();
    Activity last = activities.get(activities.size() - 1);
    return last == Activity.AFTER_STAGE && hasFence() ? Activity.PUBLISHING : last;
  }

  private static Optional<Activity> activity(String line) {
    String text = line.substring(line.indexOf(' ') + 1);
    if (text.startsWith("Process ")) {
      return Optional.of(Activity.RECOVERING);
    } else if (text.startsWith("Statement ") || text.endsWith("anew")) {
      return Optional.of(Activity.PLANNING);
    } else if (text.startsWith("Waiting for run")) {
      return Optional.of(Activity.WAITING);
    } else if (text.startsWith("Stage ")) {
      return Optional.of(text.endsWith(" rows") ? Activity.AFTER_STAGE : Activity.COMPUTING);
    }
    return text.startsWith("Run ") ? Optional.of(Activity.ENDING) : Optional.empty();
  }

  /** A work area has a fence from when its statement has locked the target until it is tidied. */
  boolean hasFence() throws IOException {
    for (Path scratch : runFiles("")) {
      for (Path note : entries(scratch, "area-")) {
        String area = read(note).replaceFirst("^file:", "");
        if (!entries(Path.of(area), "fence-").isEmpty()) {
          return true;
        }
      }
    }
    return false;
  }

  private List<Path> runFiles(String prefix) {
    return entries(runs, runId + "-").stream()
        .flatMap(run -> entries(run, prefix).stream())
        .toList();
  }

  /** None if there is no such directory, yet or any more. */
  private static List<Path> entries(Path directory, String prefix) {
    String[] names = directory.toFile().list((unused, name) -> name.startsWith(prefix));
    return names == null ? List.of() : Stream.of(names).map(directory::resolve).toList();
  }

  private static String read(Path file) throws IOException {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (NoSuchFileException tidied) {
      return "";
    }
  }
}

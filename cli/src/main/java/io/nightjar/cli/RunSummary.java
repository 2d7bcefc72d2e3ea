package io.nightjar.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.journal.RunView;
import io.nightjar.scheduler.journal.StatementRecord;
import io.nightjar.scheduler.journal.Target;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;

/** What {@code --summary} writes: how a run ended and what it wrote, as Java properties. */
final class RunSummary {
  private static final String STANDARD_OUTPUT = "-";

  /** Oozie fails an action that prints more, though its run has succeeded. */
  private static final int MAX_CAPTURED_BYTES = 2048;

  private final String id;
  private final Map<String, Target> targets = new LinkedHashMap<>();

  /** Stays so for a script that is refused before it becomes a run. */
  private RunState state = RunState.FAILED;

  RunSummary(String id) {
    this.id = id;
  }

  static boolean canWrite(String destination, Console console) {
    Path file = console.workingDirectory().resolve(destination);
    Path parent = file.getParent();
    return destination.equals(STANDARD_OUTPUT)
        || (Files.exists(file)
            ? !Files.isDirectory(file) && Files.isWritable(file)
            : parent != null && Files.isDirectory(parent) && Files.isWritable(parent));
  }

  void describe(RunView run) {
    state = run.state();
    for (StatementRecord statement : run.statements()) {
      for (Target target : statement.targets()) {
        targets.merge(
            target.location(),
            target,
            (earlier, later) ->
                new Target(later.name(), later.location(), earlier.rows() + later.rows()));
      }
    }
  }

  Ending write(int exitStatus, String destination, Console console) throws IOException {
    if (destination.equals(STANDARD_OUTPUT)) {
      console.println(text(exitStatus, MAX_CAPTURED_BYTES).stripTrailing());
    } else {
      Files.writeString(
          console.workingDirectory().resolve(destination), text(exitStatus, Integer.MAX_VALUE));
    }
    return Ending.SUCCESS;
  }

  private String text(int exitStatus, int maxLength) throws IOException {
    StringBuilder text =
        new StringBuilder()
            .append(line("run.id", id))
            .append(line("run.state", state))
            .append(line("exit.status", exitStatus))
            .append(line("rows", targets.values().stream().mapToLong(Target::rows).sum()))
            .append(line("targets", targets.size()));
    int number = 0;
    for (Target target : targets.values()) {
      String prefix = "target." + ++number;
      String lines =
          line(prefix + ".name", target.name())
              + line(prefix + ".location", target.location())
              + line(prefix + ".rows", target.rows());
      if (lines.length() > maxLength - text.length()) {
        break;
      }
      text.append(lines);
    }
    return text.toString();
  }

  /** In ASCII. Stored alone, since {@link Properties} keeps no order and starts with the date. */
  private static String line(String key, Object value) throws IOException {
    Properties property = new Properties();
    property.setProperty(key, value.toString());
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    property.store(stored, null);
    String text = stored.toString(UTF_8);
    return text.substring(text.indexOf('\n') + 1);
  }
}

package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a machine of its own. */
abstract class OnMachine {
  /** A table of one number, whose files are in the folder {@code t}. */
  static final String CREATE_T = "CREATE TABLE t (n INT) USING csv LOCATION '${dir}/t';";

  /** A table of one number for each day, whose files are in the folder {@code p}. */
  static final String CREATE_P =
      "CREATE TABLE p (n INT, day STRING) USING csv PARTITIONED BY (day) LOCATION '${dir}/p';";

  Machine machine;

  @BeforeEach
  void startMachine(@TempDir Path directory) throws IOException {
    machine = new Machine(directory);
  }

  @AfterEach
  void stopMachine() throws IOException {
    machine.close();
  }

  /** Runs a script in a process that dies at a step. */
  void killAt(String action, String pattern, String id, String script) throws IOException {
    Breakpoint death = Breakpoint.killing(Breakpoint.first(action, pattern));
    try (Machine.Instance doomed = machine.start(death, Machine.Jobs.UNDISTURBED)) {
      assertThatThrownBy(() -> doomed.submit(id, script)).isInstanceOf(Breakpoint.Death.class);
    }
    Waiting.until(() -> !machine.services().runs().isOwned(id));
  }
}

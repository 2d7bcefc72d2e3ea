package io.nightjar.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.process.Command;
import io.nightjar.it.process.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Short rounds of {@code bin/chaos}. The full ones take too long for every build. */
class ChaosIT {
  @TempDir Path directory;

  @Test
  void aDozenKillsLoseAndDoubleNothing() throws Exception {
    assertThat(report("embedded", "--kills", "12")).contains("12 kills").endsWith("PASSED\n");
  }

  @Test
  void aSecondMasterFinishesTheJobOfOneThatWasKilled() throws Exception {
    assertThat(report("cluster", "master"))
        .containsPattern("master +survived")
        .endsWith("PASSED\n");
  }

  private String report(String... arguments) throws Exception {
    try (Commands commands = new Commands(directory, Map.of())) {
      Command chaos = commands.launch("chaos", arguments);
      int status = chaos.status();
      String report = Files.readString(chaos.outputFile());
      assertThat(status).as(report + chaos.errors()).isZero();
      return report;
    }
  }
}

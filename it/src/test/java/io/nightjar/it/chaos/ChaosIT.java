package io.nightjar.it.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.process.Command;
import io.nightjar.it.process.Commands;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short round of {@code bin/chaos embedded}. The full rounds take too long for every build. */
class ChaosIT {
  @Test
  void aDozenKillsLoseAndDoubleNothing(@TempDir Path directory) throws Exception {
    try (Commands commands = new Commands(directory, Map.of())) {
      Command chaos = commands.launch("chaos", "embedded", "--kills", "12");
      int status = chaos.status();

      assertThat(Files.readString(chaos.outputFile()))
          .as(chaos.errors())
          .contains("12 kills")
          .endsWith("PASSED\n");
      assertThat(status).isZero();
    }
  }
}

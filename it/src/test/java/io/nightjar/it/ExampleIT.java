package io.nightjar.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.it.peer.Checkout;
import io.nightjar.it.peer.Transcript;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleIT {
  @TempDir Path work;

  @Test
  void loadsADayAndLoadsItAgain() throws IOException, InterruptedException {
    String script = Checkout.current().root().resolve("examples/run-nightly").toString();
    for (int run = 0; run < 2; run++) {
      Transcript transcript =
          Transcript.of(
              new ProcessBuilder(script, "2026-03-01", work.toString()), work.resolve("errors"));
      List<String> lines = Transcript.rows(transcript.lines());
      // Order 5001 was amended to six bags at 18.50, and order 5007 has two at 16.00.
      assertThat(lines)
          .filteredOn(line -> line.matches(".*GB.*coffee.*"))
          .singleElement()
          .asString()
          .containsSubsequence(" 2 ", "143.00");
      Path result = work.resolve("daily_sales/day=2026-03-01");
      assertThat(lines).last().asString().endsWith(result.toString());
      assertThat(result).isDirectoryContaining("glob:**.parquet");
    }
  }
}

package io.nightjar.scheduler.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.cost.Coefficient;
import io.nightjar.scheduler.calibrate.Experiment.Method;
import io.nightjar.scheduler.calibrate.Experiment.Side;
import io.nightjar.scheduler.journal.Ending;
import io.nightjar.scheduler.run.RunObserver;
import io.nightjar.scheduler.run.Services;
import io.nightjar.scheduler.run.StageRunners;
import io.nightjar.scheduler.run.StopSignal;
import io.nightjar.scheduler.settings.Installation;
import io.nightjar.scheduler.storage.DurableSteps;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalibrationTest {
  @TempDir Path directory;

  @Test
  void everyKindOfQueryRunsAndIsTimed() throws IOException {
    List<Experiment> experiments = new ArrayList<>(List.of(new Experiment.Jobs(2)));
    for (Method method : Method.values()) {
      Side build = method == Method.NONE ? new Side(0, 1, 0) : new Side(10, 10, 1);
      experiments.add(new Experiment.Join(method, new Side(1000, 100, 1), build));
    }
    Installation installation = new Installation(directory, directory.resolve("state"), null, null);
    try (Services services =
        Services.open(
            installation,
            installation.readSettings(),
            Clock.systemUTC(),
            DurableSteps.UNWATCHED,
            StageRunners.Factory.HADOOP)) {
      Calibration.Result result =
          new Calibration(services, experiments).run(RunObserver.ABSENT, new StopSignal());

      assertThat(result.ending()).isEqualTo(Ending.SUCCESS);
      String id = services.runs().list(1).get(0).id();
      assertThat(services.runs().require(id).statements().get(0).stages())
          .as("jobs of the chain")
          .hasSize(3);
      Fit fit = result.fit().orElseThrow();
      assertThat(fit.timings()).isEqualTo(3 * experiments.size());
      assertThat(fit.nanos())
          .containsKeys(Coefficient.JOB_LOCAL, Coefficient.SHUFFLE_BYTE, Coefficient.COMPARE_PAIR);
    }
  }
}

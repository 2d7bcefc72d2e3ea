package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.nightjar.scheduler.storage.DurableSteps;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RememberedSizesTest extends OnMachine {
  private static final String SHUFFLED = "SET nightjar.broadcast.max=0; SET nightjar.task.slots=2;";

  /** No statistic tells that one row in a thousand passes the filter. */
  private static String query(int day) {
    return "SELECT count(*) FROM (SELECT id FROM parquet.`${dir}/day"
        + day
        + "` WHERE id % 1000 + 1 < "
        + (day % 10 + 1)
        + " GROUP BY id) a JOIN range(30000) b ON a.id + 1 = b.id";
  }

  private void arrive(int day, int rows) throws IOException {
    machine.sql(
        "INSERT OVERWRITE DIRECTORY '${dir}/day"
            + day
            + "' USING parquet SELECT id FROM range("
            + rows
            + ")");
  }

  private double groups(int day) throws IOException {
    return Estimates.rows(machine.sql(SHUFFLED + "EXPLAIN " + query(day)), "distinct by");
  }

  @Test
  void tomorrowStartsFromTodaysSizesAndScalesThemWithItsInput() throws IOException {
    arrive(1, 20_000);
    arrive(2, 40_000);
    assertThat(groups(2)).isGreaterThan(5_000);
    assertThat(machine.sql(SHUFFLED + query(1))).containsExactly("20");
    assertThat(groups(2)).isCloseTo(40, withinPercentage(10));
  }

  @Test
  void aWrongMemoryChangesNoAnswerAndIsCorrected() throws IOException {
    arrive(1, 20_000);
    arrive(9, 20_000);
    machine.sql(SHUFFLED + query(1));
    assertThat(machine.sql(SHUFFLED + query(9))).containsExactly("180");
    assertThat(groups(9)).isCloseTo(180, withinPercentage(10));
  }

  @Test
  void aDamagedMemoryIsPassedOver() throws IOException {
    arrive(1, 20_000);
    machine.sql(SHUFFLED + query(1));
    for (String name : machine.tree("state/statistics/sizes").keySet()) {
      machine.write("state/statistics/sizes/" + name, "nonsense");
    }
    assertThat(groups(1)).isGreaterThan(2_000);
  }

  @Test
  void aRememberedJoinSteersTheOrderOfJoins() throws IOException {
    // Joining a to b looks as if it gave 20,000 rows, and gives 200,000.
    String query =
        """
        SELECT count(*) FROM (SELECT id, if(id < 400, 0, id) AS k FROM range(20000) WHERE id >= 0) a
        JOIN (SELECT if(id < 450, 0, id) AS k FROM range(20000)) b ON a.k = b.k
        JOIN (SELECT id FROM range(100000) WHERE id < 90000) c ON a.id = c.id""";
    List<String> before = machine.sql(SHUFFLED + "EXPLAIN " + query);
    assertThat(machine.sql(SHUFFLED + query)).containsExactly("199550");
    List<String> after = machine.sql(SHUFFLED + "EXPLAIN " + query);
    assertThat(firstJoin(before)).contains("on CASE");
    assertThat(firstJoin(after)).contains("on id = id");
  }

  private static String firstJoin(List<String> plan) {
    return plan.stream().filter(line -> line.contains(" join ")).findFirst().orElseThrow();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aResumePlansFromWhatItSawAtFirstAndRunsNoStageAgain(boolean remembered) throws IOException {
    arrive(1, 20_000);
    arrive(9, 20_000);
    if (remembered) {
      machine.sql(SHUFFLED + query(9));
    }
    String script =
        "SET nightjar.broadcast.max=5000; SET nightjar.task.slots=2; EXPLAIN ANALYZE " + query(1);

    killAt("write", "/result-", "r", script);
    machine.sql(SHUFFLED + query(1));
    assertThat(groups(1)).isCloseTo(20, withinPercentage(10));
    Machine.Jobs none =
        (attempt, runner) -> {
          throw new AssertionError("ran " + attempt.name());
        };
    try (Machine.Instance process = machine.start(DurableSteps.UNWATCHED, none)) {
      assertThat(String.join("\n", process.submit("r", script).succeeded()))
          .contains("final distinct by id  [estimated " + (remembered ? "180," : "5."));
    }
  }
}

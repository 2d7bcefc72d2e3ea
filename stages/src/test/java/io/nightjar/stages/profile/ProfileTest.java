package io.nightjar.stages.profile;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProfileTest {
  private static Profile task(long streamedRows) {
    List<OperatorCounts> operators =
        List.of(
            new OperatorCounts(streamedRows, 5, 1, false, false),
            new OperatorCounts(30, 2, 4, true, false));
    return new Profile(Map.of(0, new Profile.Tasks(List.of(streamedRows), 9, operators)));
  }

  @Test
  void addsUpSharesAndCountsRepeatedRowsOnce() {
    assertThat(Profile.sum(List.of(task(100), Profile.EMPTY, task(7))).tasks(0))
        .isEqualTo(
            new Profile.Tasks(
                List.of(100L, 7L),
                18,
                List.of(
                    new OperatorCounts(107, 10, 2, false, false),
                    new OperatorCounts(30, 4, 4, true, false))));
  }
}

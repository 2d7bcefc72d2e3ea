package io.nightjar.runtime.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private final MemoryBudget budget = new MemoryBudget(800);
  private final MemoryBudget.Reservation first = budget.newReservation();
  private final MemoryBudget.Reservation second = budget.newReservation();

  @Test
  void grantsWhatOthersLeave() {
    assertThat(first.tryResize(500)).isTrue();
    assertThat(second.tryResize(301)).isFalse();
    assertThat(second.tryResize(300)).isTrue();
    first.close();
    assertThat(second.tryResize(800)).isTrue();
    assertThat(budget.reservedBytes()).isEqualTo(800);
  }

  @Test
  void starvesNoOperator() {
    first.resize(5000);
    assertThat(second.tryResize(101)).isFalse();
    assertThat(second.tryResize(100)).isTrue();
  }
}

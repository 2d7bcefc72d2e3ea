package io.nightjar.scheduler.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.nightjar.scheduler.journal.RunState;
import io.nightjar.scheduler.storage.DurableSteps;
import io.nightjar.scheduler.storage.Threads;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class StandbyTest extends OnMachine {
  private static final String SCRIPT =
      CREATE_T + "INSERT INTO t VALUES (1); INSERT INTO t VALUES (2); SELECT sum(n) FROM t";

  private static Future<?> serve(Machine.Instance process) {
    CountDownLatch ready = new CountDownLatch(1);
    Future<?> serving =
        Threads.start(
            "standby",
            () -> {
              new Standby(process.services, event -> ready.countDown(), process.stop).serve();
              return true;
            });
    Waiting.until(ready);
    return serving;
  }

  private static void dismiss(Machine.Instance process, Future<?> serving) throws Exception {
    process.stop.raise(StopSignal.Reason.HANDED_OVER);
    Waiting.result(serving);
  }

  private Machine.Result await(String id) throws IOException {
    try (Machine.Instance waiter = machine.start()) {
      return waiter.observe(
          observer -> new Submitter(waiter.services).await(id, observer, waiter.stop));
    }
  }

  private void enqueue(String id) throws IOException {
    assertThat(
            new Submitter(machine.services())
                .enqueue(id, ParsedSubmission.of(machine.submission(SCRIPT, null))))
        .isTrue();
  }

  @Test
  void ofSeveralStandbysOneAdoptsARunWhoseOwnerDied() throws Exception {
    killAt("commit", "statements/2/.*SUCCEEDED", "r", SCRIPT);
    assertThat(await("r").failedWith(75)).contains("no standby");
    try (Machine.Instance first = machine.start();
        Machine.Instance second = machine.start()) {
      Future<?> firstServing = serve(first);
      Future<?> secondServing = serve(second);
      assertThat(await("r").succeeded()).containsExactly("3");
      dismiss(first, firstServing);
      dismiss(second, secondServing);
    }
    assertThat(machine.lines("t")).containsExactly("1", "2");
  }

  @Test
  void aStandbyThatIsStoppedLeavesItsRunToTheNext() throws Exception {
    enqueue("r");
    assertThat(machine.status("r").state()).isEqualTo(RunState.QUEUED);
    HeldJob.Trap trap = HeldJob.Trap.forStatement(3);
    try (Machine.Instance leaving = machine.start(DurableSteps.UNWATCHED, trap)) {
      Future<?> serving = serve(leaving);
      trap.caught();
      dismiss(leaving, serving);
    }
    assertThat(machine.status("r").state()).isEqualTo(RunState.INTERRUPTED);
    new Standby(machine.services(), event -> {}, new StopSignal()).serveOnly("r");
    assertThat(await("r").succeeded()).containsExactly("3");
  }

  @Test
  void aCancelledRunStopsItsJobsAndWaitsToBeResumed() throws Exception {
    HeldJob.Trap trap = HeldJob.Trap.forStatement(3);
    try (Machine.Instance owner = machine.start(DurableSteps.UNWATCHED, trap)) {
      Future<Machine.Result> run = owner.submitInBackground("r", SCRIPT);
      HeldJob job = trap.caught();
      assertThat(new Submitter(machine.services()).cancel("r")).isEqualTo(RunState.CANCELLED);
      assertThat(Waiting.result(run).failedWith(75)).contains("cancelled");
      assertThat(job.wasKilled()).isTrue();

      new Standby(machine.services(), event -> {}, new StopSignal()).serveOnly("r");
      assertThat(machine.lines("t")).containsExactly("1");
      assertThat(
              owner
                  .observe(
                      observer -> new Submitter(owner.services).resume("r", observer, owner.stop))
                  .succeeded())
          .containsExactly("3");
    }
  }

  @Test
  void aRunThatIsCancelledWhileItsOwnerSleepsStaysCancelled() throws Exception {
    Breakpoint pause = Breakpoint.pausing(Breakpoint.first("commit", "statements/2,"));
    try (Machine.Instance sleeper = machine.start(pause, Machine.Jobs.UNDISTURBED)) {
      Future<Machine.Result> run = sleeper.submitInBackground("r", SCRIPT);
      pause.awaitReached();
      machine.expire("r");
      new Submitter(machine.services()).cancel("r");
      pause.wake();
      assertThat(Waiting.result(run).failedWith(75)).contains("cancelled");
    }
    assertThat(machine.lines("t")).containsExactly("1");
  }

  @Test
  void aRunUnderWhichStandbysKeepDyingIsGivenUp() throws IOException {
    enqueue("r");
    // The first gets it as far as the third statement, so its death does not count.
    for (int standby = 0; standby < 5; standby++) {
      killStandbyAt("statements/2/");
    }
    new Standby(machine.services(), event -> {}, new StopSignal()).serveOnly("r");
    assertThat(await("r").failedWith(75)).contains("4 standby schedulers", "nightjar resume r");

    enqueue("r");
    new Standby(machine.services(), event -> {}, new StopSignal()).serveOnly("r");
    assertThat(await("r").succeeded()).containsExactly("3");
  }

  private void killStandbyAt(String pattern) throws IOException {
    Breakpoint death = Breakpoint.killing(Breakpoint.first("commit", pattern));
    try (Machine.Instance doomed = machine.start(death, Machine.Jobs.UNDISTURBED)) {
      Standby standby = new Standby(doomed.services, event -> {}, doomed.stop);
      assertThatThrownBy(() -> standby.serveOnly("r")).isInstanceOf(Breakpoint.Death.class);
    }
    Waiting.until(() -> !machine.services().runs().isOwned("r"));
  }

  @Test
  void aQueuedRunCanBeCancelled() throws IOException {
    enqueue("r");
    assertThat(new Submitter(machine.services()).cancel("r")).isEqualTo(RunState.CANCELLED);
    assertThat(await("r").failedWith(75)).contains("cancelled");
    assertThat(machine.path("t")).doesNotExist();
  }
}

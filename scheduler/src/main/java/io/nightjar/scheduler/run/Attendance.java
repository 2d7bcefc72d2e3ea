package io.nightjar.scheduler.run;

/** One command's part in a run, which lasts even if the run changes hands. */
record Attendance(RunObserver observer, StopSignal stop, RowDelivery delivery) {
  Attendance(Services services, RunObserver observer, StopSignal stop) {
    this(observer, stop, new RowDelivery(services, observer, stop));
  }
}

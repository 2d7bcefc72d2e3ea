package io.nightjar.stages.job;

import io.nightjar.stages.manifest.Manifest;

/** A job that was found to have left its manifest. */
public record FinishedJob(Manifest manifest) implements StageJob {
  @Override
  public String id() {
    return manifest.jobId();
  }

  @Override
  public double progress() {
    return 1;
  }

  @Override
  public Manifest await() {
    return manifest;
  }

  @Override
  public void kill() {}
}

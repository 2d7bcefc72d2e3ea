package io.nightjar.stages.hadoop;

import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.MetricsAnnotations;

/**
 * A metrics system that keeps and publishes nothing. Hadoop's own starts a JMX server for the first
 * local job, and holds on to each job runner's metrics for ever.
 */
final class UnpublishedMetrics extends MetricsSystemImpl {
  @Override
  public synchronized MetricsSystem init(String prefix) {
    return this;
  }

  @Override
  public synchronized <T> T register(String name, String description, T source) {
    // This fills the source's annotated fields, which it goes on to use.
    MetricsAnnotations.newSourceBuilder(source);
    return source;
  }
}

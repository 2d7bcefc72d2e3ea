package io.nightjar.compiler.plan;

import io.nightjar.compiler.cost.Coefficients;

/**
 * What the stages of a run may use, and how they are planned.
 *
 * @param slots how many tasks run at once
 * @param taskMemoryBytes what one task's operators may hold
 * @param broadcastBytes the largest input, as it lies in memory, to give to every task
 * @param optimizes false to keep the written join order, and skip the rewrites that go by cost
 * @param clusterBytes a stage with more input than this runs on the cluster
 */
public record Resources(
    int slots,
    long taskMemoryBytes,
    long broadcastBytes,
    boolean optimizes,
    Coefficients coefficients,
    long clusterBytes) {
  public Resources(int slots, long taskMemoryBytes, long broadcastBytes) {
    this(slots, taskMemoryBytes, broadcastBytes, true, Coefficients.DEFAULT, Long.MAX_VALUE);
  }
}

package io.nightjar.compiler.plan;

/**
 * What the stages of a run may use.
 *
 * @param slots how many tasks run at once
 * @param taskMemoryBytes what one task's operators may hold
 * @param broadcastBytes the largest input, as it lies in memory, to give to every task
 */
public record Resources(int slots, long taskMemoryBytes, long broadcastBytes) {}

package io.nightjar.stages.graph;

import java.io.Serializable;

/** What a finished stage produced: its rows, and roughly the bytes that they take in memory. */
public record StageSize(long rows, long bytes) implements Serializable {}

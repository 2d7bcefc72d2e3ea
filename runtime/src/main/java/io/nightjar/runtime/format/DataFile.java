package io.nightjar.runtime.format;

import java.io.Serializable;

/** A file as a statement pinned it. The path is qualified, as Hadoop's {@code Path} prints it. */
public record DataFile(String path, long length, long modifiedMillis) implements Serializable {}

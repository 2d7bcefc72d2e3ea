package io.nightjar.compiler.statement;

import io.nightjar.runtime.format.FormatSpec;

/** Where a query's rows go instead of being printed. The location is as the user wrote it. */
public record OutputDirectory(String location, FormatSpec format, boolean overwrite) {}

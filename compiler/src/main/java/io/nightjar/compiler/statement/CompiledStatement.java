package io.nightjar.compiler.statement;

import io.nightjar.catalog.FileListing;

/**
 * A statement that is ready to run.
 *
 * @param inputs every listing that the command depends on; it may grow while stages are planned
 */
public record CompiledStatement(Command command, FileListing inputs) {}

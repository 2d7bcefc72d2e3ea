package io.nightjar.compiler.ast;

/** A sort key. Unless the text says otherwise, NULLs come first just when it is ascending. */
public record SortItem(Expression key, boolean descending, boolean nullsFirst) {}

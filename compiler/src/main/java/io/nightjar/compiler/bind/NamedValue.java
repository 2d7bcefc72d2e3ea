package io.nightjar.compiler.bind;

import io.nightjar.runtime.expr.Expr;

/** A bound expression with the name that a column or member made of it gets. */
record NamedValue(String name, Expr value) {}

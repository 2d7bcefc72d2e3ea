package io.nightjar.runtime.expr;

/** Names of the calls whose meaning the optimizer knows. */
public final class Forms {
  /** Two or more conditions, left to right; a later one sees only rows still undecided. */
  public static final String AND = "and";

  public static final String OR = "or";
  public static final String NOT = "not";

  /** Comparisons take two arguments of one type. NaN equals itself and is the largest double. */
  public static final String EQUAL = "=";

  public static final String NOT_EQUAL = "<>";
  public static final String LESS = "<";
  public static final String LESS_OR_EQUAL = "<=";
  public static final String GREATER = ">";
  public static final String GREATER_OR_EQUAL = ">=";
  public static final String NULL_SAFE_EQUAL = "<=>";
  public static final String IS_NULL = "isnull";
  public static final String IS_NOT_NULL = "isnotnull";

  /** A value, then the list that it is looked for in, all of one type. */
  public static final String IN = "in";

  /** Pairs of condition and value, then the ELSE value. Each sees only the rows that reach it. */
  public static final String CASE = "case";

  public static final String COALESCE = "coalesce";

  /** One argument, converted to the call's type. */
  public static final String CAST = "cast";

  /** A struct and an INT literal, the position of one of its fields. */
  public static final String FIELD = "$field";

  private Forms() {}
}

package io.nightjar.runtime.type;

/** How a type's values lie in memory: which vector holds them, and what one looks like boxed. */
public enum Storage {
  /**
   * Boxed as {@code Long}: booleans (0 or 1), integers, unscaled decimals of up to 18 digits, dates
   * (days), timestamps (microseconds), intervals (months or microseconds) and the type of NULL.
   */
  LONG,
  /** Boxed as {@code Double}: DOUBLE, and FLOAT widened exactly. */
  DOUBLE,
  /** Boxed as {@code BigInteger}: unscaled decimals of 19 to 38 digits. */
  WIDE,
  /** Boxed as {@code Bytes}: UTF-8 strings and binaries. */
  BYTES,
  /** Boxed as a {@code List} of elements: arrays, and maps as arrays of (key, value) structs. */
  ARRAY,
  /** Boxed as a {@code List} of field values. */
  STRUCT
}

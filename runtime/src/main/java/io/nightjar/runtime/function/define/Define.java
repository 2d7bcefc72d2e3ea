package io.nightjar.runtime.function.define;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a static method a SQL function. Its Java signature says what kind it is:
 *
 * <ul>
 *   <li>One {@link Invocation} makes it a <em>rule</em>, which returns the call's {@code Expr}, or
 *       null to leave the call to another signature.
 *   <li>One {@code Arguments} makes it a <em>vector method</em>, which computes a whole batch.
 *   <li>Otherwise it computes one row, and {@code LoopGenerator} puts the loop around it. It is not
 *       called for a NULL argument unless the parameter is marked with {@code ?}.
 * </ul>
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Define {
  /** Signatures, such as {@code "lpad(string, int, string=' '): string"}; see {@link Signature}. */
  String[] value();

  /** One line for the reference page. One method of each function gives it. */
  String doc() default "";

  /** The name of the variant that gives NULL for a bad value, such as {@code try_add}. */
  String lenient() default "";

  /** Whether only a rule makes such calls. The result type then just selects among methods. */
  boolean internal() default false;
}

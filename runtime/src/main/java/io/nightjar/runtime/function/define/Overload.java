package io.nightjar.runtime.function.define;

import io.nightjar.runtime.expr.Expr;
import java.lang.reflect.Method;

/** A signature and the method behind it. */
public record Overload(Signature signature, Method method, Define annotation) {
  public boolean isRule() {
    return method.getReturnType() == Expr.class;
  }
}

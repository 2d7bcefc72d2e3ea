package io.nightjar.runtime.function.define;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;

/** Calls the code behind definitions, letting its exceptions through as they are. */
public final class Reflection {
  private Reflection() {}

  /** Calls a static method or a constructor. */
  public static @Nullable Object invoke(Executable target, Object argument) {
    try {
      target.setAccessible(true);
      return target instanceof Method method
          ? method.invoke(null, argument)
          : ((Constructor<?>) target).newInstance(argument);
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Error error) {
        throw error;
      }
      throw thrown.getCause() instanceof RuntimeException unchecked
          ? unchecked
          : new IllegalStateException(thrown);
    } catch (ReflectiveOperationException broken) {
      throw new LinkageError(target.toString(), broken);
    }
  }
}

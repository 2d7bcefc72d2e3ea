package io.nightjar.runtime.function.kernel;

import io.nightjar.runtime.expr.Expr.Literal;
import io.nightjar.runtime.vector.Bytes;
import io.nightjar.runtime.vector.BytesVector;
import io.nightjar.runtime.vector.Vector;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a method that computes one row over batches. A literal argument is given as a single row.
 */
public final class RowKernel implements Kernel {
  private final CallSite site;
  private final Loop loop;
  private final Input[] inputs;
  private final BitSet constants = new BitSet();
  private final BitSet takesNull;

  /** The set holds the arguments whose NULLs go to the method. */
  public RowKernel(Method method, CallSite site, BitSet takesNull) {
    this.site = site;
    this.takesNull = takesNull;
    List<Class<?>> parameters = LoopGenerator.valueParameters(method);
    inputs = new Input[site.call().arguments().size()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] =
          new Input(site.type(i), i < parameters.size() ? preparer(parameters.get(i)) : null);
      constants.set(i, site.call().arguments().get(i) instanceof Literal);
    }
    loop = LoopGenerator.loop(method, constants.get(0, parameters.size()));
  }

  private static @Nullable Constructor<?> preparer(Class<?> parameter) {
    try {
      return LoopGenerator.isPrepared(parameter)
          ? parameter.getDeclaredConstructor(String.class)
          : null;
    } catch (NoSuchMethodException broken) {
      throw new LinkageError(parameter.getName(), broken);
    }
  }

  @Override
  public Vector apply(Vector[] arguments, int size) {
    boolean[] skipped = null;
    for (int i = 0; i < inputs.length; i++) {
      inputs[i].load(arguments[i], constants.get(i));
      if (takesNull.get(i)) {
        continue;
      }
      if (!constants.get(i)) {
        skipped = Nulls.either(skipped, arguments[i].nulls(), size);
      } else if (arguments[i].isNull(0)) {
        return Vector.repeat(site.type(), null, size);
      }
    }
    byte[] source =
        arguments.length > 0 && arguments[0] instanceof BytesVector strings
            ? strings.data()
            : Bytes.EMPTY.data();
    Output output = new Output(site, inputs, skipped, size, source);
    if (size > 0) {
      loop.run(site, inputs, output, skipped, size);
    }
    return output.build();
  }
}

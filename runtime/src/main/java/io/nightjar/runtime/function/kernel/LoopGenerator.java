package io.nightjar.runtime.function.kernel;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;
import static org.objectweb.asm.Opcodes.V17;

import io.nightjar.runtime.value.Int128;
import io.nightjar.runtime.vector.Bytes;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the loop around a function's method, as a hidden class of its own so that the JIT inlines
 * the method. For {@code repeat(Bytes, int)} with a constant count, it is:
 *
 * <pre>{@code
 * Input first = inputs[0];
 * int second = inputs[1].getInt(0);
 * for (int row = 0; row < size; row++) {
 *   if (skipped == null || !skipped[row]) {
 *     try {
 *       output.setBytes(row, repeat(first.getBytes(row), second));
 *     } catch (RuntimeException problem) {
 *       output.fail(problem, row);
 *     }
 *   }
 * }
 * }</pre>
 *
 * <p>A method may take a {@link CallSite} first and an {@code Object[]} of further arguments last.
 * Its other parameters are of a type that {@link Input} reads, or of a class with a constructor
 * from a string, which is then run once for a constant. It returns a type that {@link Output}
 * takes.
 */
final class LoopGenerator {
  private static final Map<String, Loop> LOOPS = new ConcurrentHashMap<>();
  private static final Map<Class<?>, String> ACCESSORS =
      Map.of(
          long.class,
          "Long",
          int.class,
          "Int",
          boolean.class,
          "Boolean",
          double.class,
          "Double",
          Int128.class,
          "Int128",
          BigDecimal.class,
          "BigDecimal",
          Bytes.class,
          "Bytes",
          String.class,
          "String");
  private static final Type INPUT = Type.getType(Input.class);
  private static final String OUTPUT = Type.getInternalName(Output.class);
  private static final String OBJECT = Type.getInternalName(Object.class);

  // The local variables; each parameter has two slots from FIRST_PARAMETER on.
  private static final int SITE = 1;
  private static final int INPUTS = 2;
  private static final int RESULTS = 3;
  private static final int SKIPPED = 4;
  private static final int SIZE = 5;
  private static final int ROW = 6;
  private static final int FIRST_PARAMETER = 7;

  private final Method method;
  private final List<Class<?>> parameters;
  private final BitSet constants;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
  private final MethodVisitor code;

  private LoopGenerator(Method method, BitSet constants) {
    this.method = method;
    this.constants = constants;
    parameters = valueParameters(method);
    String name = Type.getInternalName(method.getDeclaringClass()) + "$" + method.getName();
    writer.visit(
        V17,
        ACC_PUBLIC | ACC_FINAL,
        name,
        null,
        OBJECT,
        new String[] {Type.getInternalName(Loop.class)});
    code =
        writer.visitMethod(
            ACC_PUBLIC, "run", Type.getMethodDescriptor(Loop.class.getMethods()[0]), null, null);
  }

  /** The loop for a method whose given arguments are constants. Loops hold no state. */
  static Loop loop(Method method, BitSet constants) {
    return LOOPS.computeIfAbsent(
        method.toString() + constants, key -> new LoopGenerator(method, constants).define());
  }

  /** The method's parameters that stand for arguments. */
  static List<Class<?>> valueParameters(Method method) {
    List<Class<?>> all = List.of(method.getParameterTypes());
    return all.subList(all.contains(CallSite.class) ? 1 : 0, all.size());
  }

  static boolean isPrepared(Class<?> parameter) {
    return !ACCESSORS.containsKey(parameter)
        && !parameter.isArray()
        && !parameter.isAssignableFrom(List.class);
  }

  private Loop define() {
    emitSetup();
    emitLoop();
    MethodVisitor constructor = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
    constructor.visitVarInsn(ALOAD, 0);
    constructor.visitMethodInsn(INVOKESPECIAL, OBJECT, "<init>", "()V", false);
    constructor.visitInsn(RETURN);
    constructor.visitMaxs(0, 0);
    try {
      return MethodHandles.privateLookupIn(method.getDeclaringClass(), MethodHandles.lookup())
          .defineHiddenClass(writer.toByteArray(), true)
          .lookupClass()
          .asSubclass(Loop.class)
          .getConstructor()
          .newInstance();
    } catch (ReflectiveOperationException broken) {
      throw new LinkageError(method.toString(), broken);
    }
  }

  private void emitSetup() {
    for (int index = 0; index < parameters.size() && !parameters.get(index).isArray(); index++) {
      code.visitVarInsn(ALOAD, INPUTS);
      code.visitIntInsn(BIPUSH, index);
      code.visitInsn(AALOAD);
      if (constants.get(index)) {
        code.visitInsn(ICONST_0);
        emitRead(parameters.get(index));
      }
      code.visitVarInsn(slotType(index).getOpcode(ISTORE), FIRST_PARAMETER + 2 * index);
    }
  }

  private Type slotType(int index) {
    return constants.get(index) ? Type.getType(parameters.get(index)) : INPUT;
  }

  private void emitLoop() {
    Label test = new Label();
    Label body = new Label();
    Label handler = new Label();
    Label next = new Label();
    Label done = new Label();
    code.visitTryCatchBlock(body, handler, handler, Type.getInternalName(RuntimeException.class));
    code.visitInsn(ICONST_0);
    code.visitVarInsn(ISTORE, ROW);
    code.visitLabel(test);
    code.visitVarInsn(ILOAD, ROW);
    code.visitVarInsn(ILOAD, SIZE);
    code.visitJumpInsn(IF_ICMPGE, done);
    code.visitVarInsn(ALOAD, SKIPPED);
    code.visitJumpInsn(IFNULL, body);
    code.visitVarInsn(ALOAD, SKIPPED);
    code.visitVarInsn(ILOAD, ROW);
    code.visitInsn(BALOAD);
    code.visitJumpInsn(IFNE, next);
    code.visitLabel(body);
    emitRow();
    code.visitJumpInsn(GOTO, next);
    code.visitLabel(handler);
    code.visitVarInsn(ALOAD, RESULTS);
    code.visitInsn(SWAP);
    code.visitVarInsn(ILOAD, ROW);
    code.visitMethodInsn(INVOKEVIRTUAL, OUTPUT, "fail", "(Ljava/lang/RuntimeException;I)V", false);
    code.visitLabel(next);
    code.visitIincInsn(ROW, 1);
    code.visitJumpInsn(GOTO, test);
    code.visitLabel(done);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  private void emitRow() {
    code.visitVarInsn(ALOAD, RESULTS);
    code.visitVarInsn(ILOAD, ROW);
    if (parameters.size() < method.getParameterCount()) {
      code.visitVarInsn(ALOAD, SITE);
    }
    for (int index = 0; index < parameters.size(); index++) {
      emitArgument(index);
    }
    code.visitMethodInsn(
        INVOKESTATIC,
        Type.getInternalName(method.getDeclaringClass()),
        method.getName(),
        Type.getMethodDescriptor(method),
        false);
    Class<?> result =
        ACCESSORS.containsKey(method.getReturnType()) ? method.getReturnType() : Object.class;
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        OUTPUT,
        "set" + ACCESSORS.getOrDefault(result, "Object"),
        Type.getMethodDescriptor(Type.VOID_TYPE, Type.INT_TYPE, Type.getType(result)),
        false);
  }

  private void emitArgument(int index) {
    if (parameters.get(index).isArray()) {
      code.visitVarInsn(ALOAD, INPUTS);
      code.visitIntInsn(BIPUSH, index);
      code.visitVarInsn(ILOAD, ROW);
      String descriptor =
          Type.getMethodDescriptor(
              Type.getType(Object[].class),
              Type.getType(Input[].class),
              Type.INT_TYPE,
              Type.INT_TYPE);
      code.visitMethodInsn(INVOKESTATIC, INPUT.getInternalName(), "getRest", descriptor, false);
      return;
    }
    code.visitVarInsn(slotType(index).getOpcode(ILOAD), FIRST_PARAMETER + 2 * index);
    if (!constants.get(index)) {
      code.visitVarInsn(ILOAD, ROW);
      emitRead(parameters.get(index));
    }
  }

  /** Turns an input and a row on the stack into a value. */
  private void emitRead(Class<?> parameter) {
    boolean direct = ACCESSORS.containsKey(parameter);
    String name =
        "get" + ACCESSORS.getOrDefault(parameter, isPrepared(parameter) ? "Prepared" : "Object");
    Type read = Type.getType(direct ? parameter : Object.class);
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        INPUT.getInternalName(),
        name,
        Type.getMethodDescriptor(read, Type.INT_TYPE),
        false);
    if (!direct) {
      code.visitTypeInsn(CHECKCAST, Type.getInternalName(parameter));
    }
  }
}

package io.nightjar.runtime.function.cast;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.function.Coercions;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.function.kernel.Elements;
import io.nightjar.runtime.function.kernel.Kernel;
import io.nightjar.runtime.function.kernel.Nulls;
import io.nightjar.runtime.function.kernel.RowKernel;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.DataType.Kind;
import io.nightjar.runtime.type.Storage;
import io.nightjar.runtime.vector.ArrayVector;
import io.nightjar.runtime.vector.StructVector;
import io.nightjar.runtime.vector.Vector;
import java.lang.reflect.Method;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Chooses how to convert between two types. */
public final class CastKernels {
  private static final Map<String, Method> METHODS = methods();

  private CastKernels() {}

  private static Map<String, Method> methods() {
    Map<String, Method> methods = new HashMap<>();
    for (Method method : ScalarCasts.class.getDeclaredMethods()) {
      methods.put(method.getName(), method);
    }
    return methods;
  }

  /** The kernel for {@code cast}, {@code try_cast} or a store. Its argument is never a constant. */
  public static Kernel of(String function, DataType from, DataType to, Session session) {
    if (from.kind() == Kind.NULL) {
      return (arguments, size) -> Vector.repeat(to, null, size);
    }
    if (keepsStorage(from, to, session)) {
      return (arguments, size) -> arguments[0];
    }
    if (to.kind() == Kind.STRUCT) {
      return structs(function, from, to, session);
    }
    if (to.isNested()) {
      Kernel elementCast = of(function, from.elementType(), to.elementType(), session);
      return (arguments, size) -> {
        Elements elements = new Elements((ArrayVector) arguments[0]);
        return elements.with(apply(elementCast, elements.values()));
      };
    }
    Expr.Call call = new Expr.Call(function, List.of(new Expr.Column(0, from)), to);
    Method method = requireNonNull(METHODS.get(methodName(from, to)));
    return new RowKernel(method, new CallSite(call, session, 0, Casts.TRY_CAST), new BitSet());
  }

  private static Vector apply(Kernel cast, Vector values) {
    return cast.apply(new Vector[] {values}, values.size());
  }

  private static Kernel structs(String function, DataType from, DataType to, Session session) {
    List<Kernel> casts = new ArrayList<>();
    for (int i = 0; i < to.fields().size(); i++) {
      casts.add(of(function, from.fields().get(i).type(), to.fields().get(i).type(), session));
    }
    return (arguments, size) -> {
      StructVector structs = (StructVector) arguments[0];
      List<Vector> fields = new ArrayList<>();
      for (int i = 0; i < casts.size(); i++) {
        fields.add(apply(casts.get(i), Nulls.add(structs.fields().get(i), structs.nulls())));
      }
      return new StructVector(size, structs.nulls(), fields);
    };
  }

  private static boolean keepsStorage(DataType from, DataType to, Session session) {
    if (from.storage() != to.storage()) {
      return false;
    }
    if (isTimestamp(from)
        && isTimestamp(to)
        && session.zone().normalized().equals(ZoneOffset.UTC)) {
      return true;
    }
    return to.storage() == Storage.BYTES
        || (from.kind() == Kind.BOOLEAN && to.isIntegral())
        || (from.scale() == to.scale() && Casts.isLossless(from, to));
  }

  private static boolean isTimestamp(DataType type) {
    return type.kind() == Kind.TIMESTAMP || type.kind() == Kind.TIMESTAMP_NTZ;
  }

  private static String methodName(DataType from, DataType to) {
    if (to.kind() == Kind.STRING) {
      return from.storage() == Storage.LONG ? "longToText" : "toText";
    }
    if (from.kind() == Kind.STRING) {
      return to.isFloating()
          ? "textToFloating"
          : to.kind() == Kind.DECIMAL ? "textToDecimal" : "textToLong";
    }
    if (Coercions.isDateTime(from)) {
      return Coercions.isDateTime(to)
          ? "betweenDateTimes"
          : from.kind() == Kind.DATE ? "toNull" : "timestampToNumber";
    }
    if (from.isInterval()) {
      return to.isInterval()
          ? "betweenIntervals"
          : to.isIntegral() ? "intervalToIntegral" : "intervalToDecimal";
    }
    // Integers and booleans are exact numbers with a scale of zero.
    String source = from.isFloating() ? "floatingTo" : "exactTo";
    return switch (to.kind()) {
      case BOOLEAN -> source + "Boolean";
      case FLOAT, DOUBLE -> source + "Floating";
      case DECIMAL -> source + "Decimal";
      case TIMESTAMP -> source + "Timestamp";
      case YEAR_MONTH_INTERVAL, DAY_TIME_INTERVAL -> "exactToInterval";
      case BINARY -> "integralToBinary";
      default -> source + "Integral";
    };
  }
}

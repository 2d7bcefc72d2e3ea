package io.nightjar.compiler.bind;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Forms;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import io.nightjar.runtime.vector.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Builds structs and picks the parts of nested values. */
public final class Members {
  private Members() {}

  /** A struct's member, that member of each struct in an array, or a map's value for that key. */
  static Expr of(Context context, Position position, Expr base, String name) {
    DataType type = base.type();
    if (type.kind() == DataType.Kind.STRUCT) {
      return field(base, indexOf(position, type, name));
    }
    if (type.equals(DataType.NULL)) {
      return Constants.NULL;
    }
    if (type.kind() == DataType.Kind.MAP) {
      return at(context, position, base, Expr.Literal.ofString(name));
    }
    if (holdsStructs(type)) {
      Expr.Parameter element = new Expr.Parameter(0, type.elementType());
      Expr member = of(context, position, element, name);
      return context.call(position, "transform", base, new Expr.Lambda(List.of(element), member));
    }
    throw new SqlException(
        position,
        "Cannot take the member `%s` of a value of type %s: only structs and maps have members"
            .formatted(name, type));
  }

  /** {@code base[index]}, where a string picks a struct's member. */
  static Expr at(Context context, Position position, Expr base, Expr index) {
    boolean named = base.type().kind() == DataType.Kind.STRUCT || holdsStructs(base.type());
    if (named && index instanceof Expr.Literal literal && literal.value() instanceof Bytes name) {
      return of(context, position, base, name.toString());
    }
    return context.call(position, "$subscript", base, index);
  }

  /** Each member of a struct. */
  static List<NamedValue> all(Expr struct) {
    List<Field> fields = struct.type().fields();
    return IntStream.range(0, fields.size())
        .mapToObj(i -> new NamedValue(fields.get(i).name(), field(struct, i)))
        .toList();
  }

  static Expr struct(Context context, Position position, List<NamedValue> members) {
    List<Expr> arguments = new ArrayList<>();
    for (NamedValue member : members) {
      arguments.add(Expr.Literal.ofString(member.name()));
      arguments.add(member.value());
    }
    return context.call(position, "named_struct", arguments);
  }

  /** A struct whose members are named by their positions. */
  static Expr tuple(Context context, Position position, List<? extends Expr> values) {
    return struct(
        context,
        position,
        IntStream.range(0, values.size())
            .mapToObj(i -> new NamedValue(positionalName(i), values.get(i)))
            .toList());
  }

  static String positionalName(int index) {
    return "col" + (index + 1);
  }

  public static Expr field(Expr struct, int index) {
    return new Expr.Call(
        Forms.FIELD,
        List.of(struct, Expr.Literal.ofInt(index)),
        struct.type().fields().get(index).type());
  }

  static int indexOf(Position position, DataType struct, String name) {
    List<String> names = Field.names(struct.fields());
    int[] found =
        IntStream.range(0, names.size()).filter(i -> names.get(i).equalsIgnoreCase(name)).toArray();
    if (found.length > 1) {
      throw new SqlException(position, "The member `" + name + "` is ambiguous in " + struct);
    }
    if (found.length == 0) {
      throw new SqlException(
          position,
          "Unknown member `" + name + "` of " + struct + Suggestions.didYouMean(name, names));
    }
    return found[0];
  }

  static boolean holdsStructs(DataType type) {
    return type.kind() == DataType.Kind.ARRAY && type.elementType().kind() == DataType.Kind.STRUCT;
  }
}

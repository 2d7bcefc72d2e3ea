package io.nightjar.runtime.function;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.define.Definition;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The scalar functions and operators. Names ignore case. */
public final class Functions {
  private static final Set<String> NONDETERMINISTIC =
      Set.of(
          "rand",
          "random",
          "randn",
          "randstr",
          "uniform",
          "uuid",
          "shuffle",
          "monotonically_increasing_id",
          "spark_partition_id");

  private Functions() {}

  /** Resolves a call: picks the overload, converts the arguments, and may rewrite it. */
  public static Expr call(String name, List<Expr> arguments, Session session) {
    return definition(name).resolve(name.toLowerCase(Locale.ROOT), arguments, session);
  }

  /** Every name that a user can call, sorted. */
  public static Set<String> names() {
    Set<String> names = new TreeSet<>();
    for (Family family : Family.values()) {
      names.addAll(family.definitions().keySet());
    }
    names.removeIf(name -> !Character.isLetter(name.charAt(0)));
    return names;
  }

  /** Whether there is such a function. Finding that there is none reads all definitions. */
  public static boolean exists(String name) {
    return find(name) != null;
  }

  /** Whether a call by this name gives equal values for equal arguments. */
  public static boolean isDeterministic(String name) {
    return !NONDETERMINISTIC.contains(name);
  }

  /** The parameters that a lambda at this argument may have; it may declare only the first ones. */
  public static List<DataType> lambdaParameterTypes(
      String name, int argumentIndex, List<Expr> earlierArguments) {
    return definition(name).lambdaParameters(name, argumentIndex, earlierArguments);
  }

  public static Definition definition(String name) {
    Definition definition = find(name);
    if (definition == null) {
      throw new UserException("there is no function named " + name);
    }
    return definition;
  }

  private static @Nullable Definition find(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    for (Family family : Family.values()) {
      Definition definition = family.definitions().get(key);
      if (definition != null) {
        return definition;
      }
    }
    return null;
  }
}

package io.nightjar.runtime.function.define;

import static java.util.Objects.requireNonNull;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.expr.Session;
import io.nightjar.runtime.function.Casts;
import io.nightjar.runtime.type.DataType;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A function: its names and all its overloads. */
public final class Definition {
  private final List<Overload> overloads;
  private final List<String> names;
  private final String doc;
  private final String lenientName;

  private Definition(List<Overload> overloads) {
    this.overloads = overloads;
    Set<String> allNames = new LinkedHashSet<>();
    StringBuilder docs = new StringBuilder();
    String lenient = "";
    for (Overload overload : overloads) {
      allNames.addAll(overload.signature().names());
      if (docs.indexOf(overload.annotation().doc()) < 0) {
        docs.append(' ').append(overload.annotation().doc());
      }
      lenient = lenient.isEmpty() ? overload.annotation().lenient() : lenient;
    }
    names = List.copyOf(allNames);
    doc = docs.toString().trim();
    lenientName = lenient;
  }

  /** The functions that some classes define, under each of their names. */
  public static Map<String, Definition> read(List<Class<?>> classes) {
    // Reflection lists methods in no fixed order, and plans must not depend on it.
    Map<String, Overload> sorted = new TreeMap<>();
    for (Class<?> owner : classes) {
      for (Method method : owner.getDeclaredMethods()) {
        Define define = method.getAnnotation(Define.class);
        for (String text : define == null ? new String[0] : define.value()) {
          sorted.put(
              text + method.getName(),
              new Overload(Signature.parse(text), method, requireNonNull(define)));
        }
      }
    }
    Map<String, List<Overload>> byName = new TreeMap<>();
    for (Overload overload : sorted.values()) {
      byName
          .computeIfAbsent(overload.signature().names().get(0), name -> new ArrayList<>())
          .add(overload);
    }
    Map<String, Definition> definitions = new TreeMap<>();
    for (List<Overload> overloads : byName.values()) {
      Definition definition = new Definition(overloads);
      for (String name : definition.names) {
        definitions.put(name, definition);
      }
      if (!definition.lenientName.isEmpty()) {
        definitions.put(definition.lenientName, definition);
      }
    }
    return definitions;
  }

  /** The name that calls carry, then its aliases. */
  public List<String> names() {
    return names;
  }

  public String doc() {
    return doc;
  }

  /** The name of the variant that gives NULL for bad values; empty if there is none. */
  public String lenientName() {
    return lenientName;
  }

  public List<Overload> overloads() {
    return overloads;
  }

  /** The ways to call this function, as a user reads them. */
  public List<String> usages(String name) {
    return overloads.stream()
        .filter(overload -> !overload.annotation().internal())
        .map(overload -> overload.signature().describe(name))
        .distinct()
        .toList();
  }

  private record Candidate(Overload overload, Signature.Match match)
      implements Comparable<Candidate> {
    @Override
    public int compareTo(Candidate other) {
      return match.cost() != other.match.cost()
          ? Integer.compare(match.cost(), other.match.cost())
          : Boolean.compare(other.overload.isRule(), overload.isRule());
    }
  }

  /** Picks the overload that is nearest to the arguments and converts them for it. */
  public Expr resolve(String calledName, List<Expr> arguments, Session session) {
    List<Candidate> candidates = new ArrayList<>();
    for (Overload overload : overloads) {
      Signature.Match match =
          overload.annotation().internal()
              ? null
              : overload.signature().match(arguments, session.ansi());
      if (match != null) {
        candidates.add(new Candidate(overload, match));
      }
    }
    Collections.sort(candidates);
    String name = calledName.equals(lenientName) ? lenientName : names.get(0);
    for (Candidate candidate : candidates) {
      Signature.Match match = candidate.match();
      List<Expr> converted = new ArrayList<>();
      for (int i = 0; i < match.arguments().size(); i++) {
        Expr argument = match.arguments().get(i);
        DataType target = match.targets().get(i);
        converted.add(
            name.equals(lenientName)
                ? Casts.coerceLeniently(argument, target, session)
                : Casts.coerce(argument, target, session));
      }
      Expr resolved =
          candidate.overload().isRule()
              ? (Expr)
                  Reflection.invoke(
                      candidate.overload().method(), new Invocation(name, converted, session))
              : new Expr.Call(name, converted, match.result());
      if (resolved != null) {
        return resolved;
      }
    }
    throw mismatch(calledName, arguments);
  }

  public List<DataType> lambdaParameters(String calledName, int index, List<Expr> earlier) {
    for (Overload overload : overloads) {
      List<DataType> types = overload.signature().lambdaParameters(index, earlier);
      if (types != null) {
        return types;
      }
    }
    throw new UserException(
        "%s takes no lambda after (%s); it takes %s"
            .formatted(calledName, describe(earlier), String.join(" or ", usages(calledName))));
  }

  /**
   * The overload that computes a resolved call; one for short decimals goes before a general one.
   */
  public Overload implementation(Expr.Call call) {
    for (int i = overloads.size() - 1; i >= 0; i--) {
      if (!overloads.get(i).isRule() && overloads.get(i).signature().accepts(call)) {
        return overloads.get(i);
      }
    }
    throw new IllegalArgumentException("no implementation of " + call);
  }

  private UserException mismatch(String name, List<Expr> arguments) {
    if (!Character.isLetter(name.charAt(0)) && arguments.size() == 2) {
      return new UserException(
          "cannot apply %s to %s and %s: cast one side to a type that goes with the other"
              .formatted(
                  name.equals("$subscript") ? "[]" : name,
                  arguments.get(0).type(),
                  arguments.get(1).type()));
    }
    return new UserException(
        "cannot call %s(%s); it takes %s"
            .formatted(name, describe(arguments), String.join(" or ", usages(name))));
  }

  private static String describe(List<Expr> arguments) {
    return arguments.stream()
        .map(
            argument ->
                argument instanceof Expr.Lambda
                    ? "lambda of " + argument.type()
                    : argument.type().toString())
        .collect(Collectors.joining(", "));
  }
}

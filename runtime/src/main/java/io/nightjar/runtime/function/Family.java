package io.nightjar.runtime.function;

import io.nightjar.runtime.function.cast.TypeFunctions;
import io.nightjar.runtime.function.collection.Accessors;
import io.nightjar.runtime.function.collection.ArrayFunctions;
import io.nightjar.runtime.function.collection.Constructors;
import io.nightjar.runtime.function.collection.HigherOrder;
import io.nightjar.runtime.function.collection.MapFunctions;
import io.nightjar.runtime.function.datetime.DateConversions;
import io.nightjar.runtime.function.datetime.DateFields;
import io.nightjar.runtime.function.datetime.DateSteps;
import io.nightjar.runtime.function.datetime.DateText;
import io.nightjar.runtime.function.define.Definition;
import io.nightjar.runtime.function.hash.Hashes;
import io.nightjar.runtime.function.json.JsonConversions;
import io.nightjar.runtime.function.json.JsonFunctions;
import io.nightjar.runtime.function.math.Bits;
import io.nightjar.runtime.function.math.Numbers;
import io.nightjar.runtime.function.math.Randoms;
import io.nightjar.runtime.function.math.Rounding;
import io.nightjar.runtime.function.math.Trigonometry;
import io.nightjar.runtime.function.operator.Arithmetic;
import io.nightjar.runtime.function.operator.Comparisons;
import io.nightjar.runtime.function.operator.Conditionals;
import io.nightjar.runtime.function.operator.DateArithmetic;
import io.nightjar.runtime.function.operator.DecimalArithmetic;
import io.nightjar.runtime.function.operator.Logic;
import io.nightjar.runtime.function.string.Encodings;
import io.nightjar.runtime.function.string.Formatting;
import io.nightjar.runtime.function.string.Matching;
import io.nightjar.runtime.function.string.Similarity;
import io.nightjar.runtime.function.string.Strings;
import io.nightjar.runtime.function.string.Substrings;
import io.nightjar.runtime.function.string.Urls;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The groups of functions, most used first. A group's classes are read when a name is first not
 * found in those before it, so all overloads of a name lie in one group.
 */
public enum Family {
  OPERATORS("Operators and conditions"),
  DATES("Dates and times"),
  STRINGS("Strings"),
  MATH("Mathematics"),
  COLLECTIONS("Arrays, maps and structs"),
  CONVERSIONS("Formats, encodings and hashes"),
  JSON("JSON");

  private static final Map<Family, Map<String, Definition>> READ = new ConcurrentHashMap<>();

  private final String title;

  Family(String title) {
    this.title = title;
  }

  public String title() {
    return title;
  }

  /** The group's functions under each of their names, sorted. */
  public Map<String, Definition> definitions() {
    return READ.computeIfAbsent(this, family -> Definition.read(family.classes()));
  }

  private List<Class<?>> classes() {
    return switch (this) {
      case OPERATORS ->
          List.of(
              Logic.class,
              Comparisons.class,
              Conditionals.class,
              Arithmetic.class,
              DecimalArithmetic.class,
              DateArithmetic.class);
      case DATES ->
          List.of(DateFields.class, DateSteps.class, DateConversions.class, DateText.class);
      case STRINGS -> List.of(Substrings.class, Strings.class, Matching.class, Similarity.class);
      case MATH ->
          List.of(Rounding.class, Numbers.class, Trigonometry.class, Bits.class, Randoms.class);
      case COLLECTIONS ->
          List.of(
              Constructors.class,
              Accessors.class,
              ArrayFunctions.class,
              MapFunctions.class,
              HigherOrder.class);
      case CONVERSIONS ->
          List.of(TypeFunctions.class, Formatting.class, Encodings.class, Urls.class, Hashes.class);
      case JSON -> List.of(JsonFunctions.class, JsonConversions.class);
    };
  }
}

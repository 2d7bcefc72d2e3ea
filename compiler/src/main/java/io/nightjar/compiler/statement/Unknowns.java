package io.nightjar.compiler.statement;

import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/**
 * While a script is only checked, what its earlier statements would have made and the check cannot
 * know: the files that they write, and the tables of those that could not be compiled.
 */
final class Unknowns {
  private final Set<String> locations = new HashSet<>();
  private final Set<String> names = new HashSet<>();

  /** The statement depends on something unknown, so it is neither right nor wrong. */
  static final class Needed extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  void addLocation(String location) {
    locations.add(location);
  }

  void addName(String name) {
    names.add(name.toLowerCase(Locale.ROOT));
  }

  /** Whether the files at a path or glob are those that the statement will find. */
  boolean knowsFiles(String location) {
    String fixed = location.replaceFirst("/[^/]*[*?\\[{].*", "");
    return locations.stream()
        .noneMatch(
            changed -> Locations.isWithin(fixed, changed) || Locations.isWithin(changed, fixed));
  }

  void requireFiles(String location) {
    if (!knowsFiles(location)) {
      throw new Needed();
    }
  }

  void requireName(String name) {
    if (names.contains(name.toLowerCase(Locale.ROOT))) {
      throw new Needed();
    }
  }
}

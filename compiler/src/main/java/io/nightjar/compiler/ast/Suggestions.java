package io.nightjar.compiler.ast;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt name was meant to be. */
public final class Suggestions {
  private static final int MAX_EDITS = 4;

  private static final int MAX_LISTED = 12;

  private Suggestions() {}

  /** The first few names, for a message. */
  public static String some(List<String> names) {
    String listed = String.join("`, `", names.subList(0, Math.min(names.size(), MAX_LISTED)));
    int more = names.size() - MAX_LISTED;
    return "`" + listed + "`" + (more > 0 ? " and " + more + " more" : "");
  }

  /** The candidate fewest edits away, ignoring case, if it is near enough to be a slip. */
  public static Optional<String> closest(String name, Collection<String> candidates) {
    String wanted = name.toLowerCase(Locale.ROOT);
    int allowed = Math.min(MAX_EDITS, name.length() <= 2 ? 1 : Math.max(2, name.length() / 3));
    LevenshteinDistance distance = new LevenshteinDistance(allowed);
    String best = null;
    int fewest = Integer.MAX_VALUE;
    for (String candidate : new TreeSet<>(candidates)) {
      int edits = distance.apply(wanted, candidate.toLowerCase(Locale.ROOT));
      if (edits >= 0 && edits < fewest) {
        best = candidate;
        fewest = edits;
      }
    }
    return Optional.ofNullable(best);
  }

  /** A sentence to append to a message that has no full stop, or nothing. */
  public static String didYouMean(String name, Collection<String> candidates) {
    return closest(name, candidates).map(found -> ". Did you mean `" + found + "`?").orElse("");
  }
}

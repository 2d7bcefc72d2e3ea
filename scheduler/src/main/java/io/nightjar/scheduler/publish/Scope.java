package io.nightjar.scheduler.publish;

import io.nightjar.catalog.CatalogKey;
import io.nightjar.catalog.JsonObject;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The names that a lock or an intent covers: canonical paths, and keys of the catalog. A name
 * covers everything below it.
 *
 * @param reads shared with other readers
 * @param writes shared with nobody
 */
public record Scope(Set<String> reads, Set<String> writes) {
  public static final Scope NONE = new Scope(Set.of(), Set.of());

  /** Past this, names give way to their parents, so that no znode grows with a statement. */
  private static final int MAX_CHARACTERS = 16_000;

  public static Scope reading(Collection<String> names) {
    return new Scope(Set.copyOf(names), Set.of());
  }

  public static Scope writing(Collection<String> names) {
    return new Scope(Set.of(), Set.copyOf(names));
  }

  static String nameOf(CatalogKey key) {
    return "catalog:/" + key;
  }

  public boolean isEmpty() {
    return reads.isEmpty() && writes.isEmpty();
  }

  public Scope plus(Scope other) {
    return new Scope(union(reads, other.reads), union(writes, other.writes));
  }

  /** Whether one writes what the other reads or writes. */
  public boolean conflictsWith(Scope other) {
    return overlap(writes, union(other.reads, other.writes)) || overlap(reads, other.writes);
  }

  public boolean covers(Scope other) {
    Set<String> all = union(reads, writes);
    return other.writes.stream().allMatch(name -> isCovered(name, writes))
        && other.reads.stream().allMatch(name -> isCovered(name, all));
  }

  /** A scope that covers this one and fits in a znode. */
  Scope bounded() {
    return new Scope(bounded(reads), bounded(writes));
  }

  private static Set<String> bounded(Set<String> names) {
    Set<String> wider = names;
    while (wider.stream().mapToLong(String::length).sum() > MAX_CHARACTERS) {
      long deepest = wider.stream().mapToLong(Scope::depth).max().orElseThrow();
      wider =
          wider.stream()
              .map(name -> depth(name) == deepest ? parent(name) : name)
              .collect(Collectors.toSet());
    }
    return wider;
  }

  private static long depth(String name) {
    return name.chars().filter(character -> character == '/').count();
  }

  private static boolean overlap(Set<String> first, Set<String> second) {
    return first.stream().anyMatch(name -> isCovered(name, second))
        || second.stream().anyMatch(name -> isCovered(name, first));
  }

  private static boolean isCovered(String name, Set<String> names) {
    for (String ancestor = name; !ancestor.isEmpty(); ancestor = parent(ancestor)) {
      // The root of a file system is the one path that ends in a slash.
      if (names.contains(ancestor) || names.contains(ancestor + "/")) {
        return true;
      }
    }
    return false;
  }

  private static String parent(String name) {
    return name.substring(0, Math.max(0, name.lastIndexOf('/')));
  }

  private static Set<String> union(Set<String> first, Set<String> second) {
    Set<String> both = new HashSet<>(first);
    both.addAll(second);
    return both;
  }

  JsonObject toJson() {
    Map<String, String> modes = new TreeMap<>();
    reads.forEach(name -> modes.put(name, "read"));
    writes.forEach(name -> modes.put(name, "write"));
    return new JsonObject().withTexts("scope", modes);
  }

  static Scope fromJson(JsonObject json) {
    Set<String> reads = new HashSet<>();
    Set<String> writes = new HashSet<>();
    json.texts("scope").forEach((name, mode) -> (mode.equals("read") ? reads : writes).add(name));
    return new Scope(reads, writes);
  }
}

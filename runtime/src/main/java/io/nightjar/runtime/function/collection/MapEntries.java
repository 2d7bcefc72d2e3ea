package io.nightjar.runtime.function.collection;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.value.TextFormatters;
import io.nightjar.runtime.value.ValueOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Builds one boxed map, refusing NULL keys and, unless the session allows them, repeated ones. */
public final class MapEntries {
  private final CallSite site;
  private final Map<Object, List<@Nullable Object>> byKey = new TreeMap<>(ValueOrder::compareBoxed);
  private final List<List<@Nullable Object>> entries = new ArrayList<>();

  /** The call's result is the map. */
  public MapEntries(CallSite site) {
    this.site = site;
  }

  public void add(@Nullable Object key, @Nullable Object value) {
    String function = site.call().function();
    if (key == null) {
      throw new UserException(
          "a map key cannot be NULL in " + function + "; filter such entries out or use coalesce");
    }
    List<@Nullable Object> entry = Arrays.asList(key, value);
    List<@Nullable Object> earlier = byKey.putIfAbsent(key, entry);
    if (earlier == null) {
      entries.add(entry);
    } else if (site.session().lastMapKeyWins()) {
      earlier.set(1, value);
    } else {
      throw new UserException(
          "the map key %s occurs twice in %s; remove the duplicates first, or SET spark.sql.mapKeyDedupPolicy=LAST_WIN"
              .formatted(TextFormatters.format(site.type().keyType(), key, site.zone()), function));
    }
  }

  /** Adds a boxed (key, value) struct. */
  void addEntry(Object entry) {
    add(((List<?>) entry).get(0), ((List<?>) entry).get(1));
  }

  public List<?> entries() {
    return entries;
  }
}

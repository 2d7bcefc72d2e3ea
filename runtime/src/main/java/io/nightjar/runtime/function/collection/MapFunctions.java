package io.nightjar.runtime.function.collection;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Expr;
import io.nightjar.runtime.function.define.Define;
import io.nightjar.runtime.function.define.Invocation;
import io.nightjar.runtime.function.kernel.CallSite;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.value.ValueOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Functions that make maps. A key may be neither NULL nor repeated. */
public final class MapFunctions {
  private MapFunctions() {}

  @Define(
      value = "map_from_arrays(array<K>, array<V>): map<K, V>",
      doc = "A map from an array of keys and one of values.")
  static List<?> fromArrays(CallSite site, List<?> keys, List<?> values) {
    if (keys.size() != values.size()) {
      throw new UserException(
          "map_from_arrays needs a value for each key, but has %d keys and %d values"
              .formatted(keys.size(), values.size()));
    }
    MapEntries map = new MapEntries(site);
    for (int i = 0; i < keys.size(); i++) {
      map.add(keys.get(i), values.get(i));
    }
    return map.entries();
  }

  @Define(
      value = "map_from_entries(array<struct>)",
      doc = "A map from an array of structs of key and value.")
  static @Nullable Expr fromEntriesRule(Invocation call) {
    DataType entry = call.type(0).elementType();
    return entry.fields().size() == 2
        ? call.returning(DataType.map(entry.keyType(), entry.valueType()))
        : null;
  }

  @Define(value = "map_from_entries(any)", internal = true)
  static @Nullable List<?> fromEntries(CallSite site, List<?> entries) {
    return entries.contains(null) ? null : concat(site, entries);
  }

  @Define(value = "map_concat(map<K, V>...): map<K, V>", doc = "The entries of all the maps.")
  static List<?> concat(CallSite site, Object... maps) {
    MapEntries result = new MapEntries(site);
    for (Object map : maps) {
      ((List<?>) map).forEach(result::addEntry);
    }
    return result.entries();
  }

  /** For each key of either map, a struct of its value in each. */
  @Define(value = "$map_pairs(any, any)", internal = true)
  static List<?> pairs(Object... maps) {
    Map<Object, List<@Nullable Object>> pairs = new TreeMap<>(ValueOrder::compareBoxed);
    List<List<Object>> entries = new ArrayList<>();
    for (int side = 0; side < maps.length; side++) {
      for (Object entry : (List<?>) maps[side]) {
        Object key = ((List<?>) entry).get(0);
        List<@Nullable Object> pair = pairs.get(key);
        if (pair == null) {
          pair = Arrays.asList(null, null);
          pairs.put(key, pair);
          entries.add(List.of(key, pair));
        }
        pair.set(side, ((List<?>) entry).get(1));
      }
    }
    return entries;
  }
}

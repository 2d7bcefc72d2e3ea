package io.nightjar.runtime.type;

import java.io.Serializable;
import java.util.List;

/** A named column of a table, or member of a struct. Any field may hold NULL. */
public record Field(String name, DataType type) implements Serializable {
  public static List<DataType> types(List<Field> fields) {
    return fields.stream().map(Field::type).toList();
  }

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }
}

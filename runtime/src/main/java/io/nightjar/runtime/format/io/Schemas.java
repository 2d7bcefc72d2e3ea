package io.nightjar.runtime.format.io;

import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.DataFile;
import io.nightjar.runtime.type.DataType;
import io.nightjar.runtime.type.Field;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Matches and checks the columns of files. */
public final class Schemas {
  private Schemas() {}

  /** Where a name is: its exact spelling if present, else in any case, else -1. */
  public static int indexOf(List<String> names, String name) {
    int found = names.indexOf(name);
    for (int index = 0; found < 0 && index < names.size(); index++) {
      if (names.get(index).equalsIgnoreCase(name)) {
        found = index;
      }
    }
    return found;
  }

  /** Refuses the first column that holds an unsupported type at any depth. */
  public static void check(
      String format, List<Field> schema, Predicate<DataType> supported, String advice) {
    for (Field column : schema) {
      if (!holdsOnly(column.type(), supported)) {
        throw new UserException(
            "%s files cannot hold column %s of type %s; %s"
                .formatted(format, column.name(), column.type(), advice));
      }
    }
  }

  /** Whether a type has values to store: all but VOID and a struct of no fields. */
  public static boolean isConcrete(DataType type) {
    return type.isNested() ? !type.fields().isEmpty() : type.kind() != DataType.Kind.NULL;
  }

  private static boolean holdsOnly(DataType type, Predicate<DataType> supported) {
    return supported.test(type)
        && type.fields().stream().allMatch(field -> holdsOnly(field.type(), supported));
  }

  /** The columns of the first file that is not empty or, to merge, of them all. */
  public static List<Field> infer(
      String format, List<DataFile> files, boolean merge, FileFunction<List<Field>> columns)
      throws IOException {
    List<Field> schema = List.of();
    for (DataFile file : DataFiles.sample(files, merge ? files.size() : 1)) {
      schema = union(schema, columns.apply(file));
    }
    if (schema.isEmpty()) {
      throw DataFiles.noSchema(format);
    }
    return schema;
  }

  private static List<Field> union(List<Field> first, List<Field> second) {
    List<Field> union = new ArrayList<>(first);
    List<String> names = Field.names(first);
    for (Field field : second) {
      int index = indexOf(names, field.name());
      if (index < 0) {
        union.add(field);
      } else if (field.type().kind() == DataType.Kind.STRUCT
          && first.get(index).type().kind() == DataType.Kind.STRUCT) {
        union.set(
            index,
            new Field(
                names.get(index),
                DataType.struct(union(first.get(index).type().fields(), field.type().fields()))));
      }
    }
    return union;
  }

  public static UserException mismatch(
      DataFile file, String column, Object stored, DataType declared) {
    return new UserException(
        "%s stores column %s as %s, which cannot be read as %s; declare the stored type and CAST it"
            .formatted(file.path(), column, stored, declared));
  }
}

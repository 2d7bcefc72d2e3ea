package io.nightjar.runtime.format.parquet;

import io.nightjar.runtime.format.io.Schemas;
import io.nightjar.runtime.type.DataType;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.SchemaElement;

/**
 * A node of a file's schema, with the wrapper groups of lists and maps taken out. A list has one
 * child, which for a map is the struct of key and value.
 *
 * @param type the SQL type that the file gives it
 * @param definition the lowest definition level at which it is not NULL
 * @param repetition how many lists are around it
 * @param chunk a leaf's position among the chunks of a row group
 * @param julian whether a leaf's old dates need {@link JulianDates#rebase}
 */
record FileColumn(
    SchemaElement element,
    DataType type,
    int definition,
    int repetition,
    List<FileColumn> children,
    int chunk,
    boolean julian) {
  String name() {
    return element.name;
  }

  boolean isLeaf() {
    return !type.isNested();
  }

  Optional<FileColumn> child(String name) {
    int index = Schemas.indexOf(children.stream().map(FileColumn::name).toList(), name);
    return index < 0 ? Optional.empty() : Optional.of(children.get(index));
  }

  List<FileColumn> leaves() {
    return isLeaf()
        ? List.of(this)
        : children.stream().flatMap(child -> child.leaves().stream()).toList();
  }
}

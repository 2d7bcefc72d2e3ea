package io.nightjar.compiler.algebra;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.nightjar.runtime.type.Field;
import java.util.List;
import org.apache.calcite.linq4j.function.Functions;
import org.apache.calcite.rel.type.RelDataTypeDigest;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelDataTypeFieldImpl;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * The columns of a relation. Calcite's record type copies, indexes and prints every field when it
 * is made, which each join of a few hundred wide tables would pay again.
 */
final class RowType extends RelDataTypeImpl {
  final ImmutableList<Field> fields;

  RowType(List<Field> fields) {
    this.fields = ImmutableList.copyOf(fields);
  }

  @Override
  public RelDataTypeDigest getDigest() {
    if (innerDigest == null) {
      computeDigest();
    }
    return super.getDigest();
  }

  @Override
  public boolean isStruct() {
    return true;
  }

  @Override
  public SqlTypeName getSqlTypeName() {
    return SqlTypeName.ROW;
  }

  @Override
  public int getFieldCount() {
    return fields.size();
  }

  @Override
  public List<String> getFieldNames() {
    return Lists.transform(fields, Field::name);
  }

  @Override
  public List<RelDataTypeField> getFieldList() {
    return Functions.generate(
        fields.size(),
        index ->
            new RelDataTypeFieldImpl(
                fields.get(index).name(), index, SqlType.of(fields.get(index).type())));
  }

  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(fields);
  }
}

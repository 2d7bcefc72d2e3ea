package io.nightjar.compiler.bind;

import io.nightjar.runtime.type.Field;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/**
 * A query as algebra, with the names and types of its columns. Names may repeat.
 *
 * @param charLengths for each column, its length if it is a CHAR, and otherwise 0
 */
public record BoundQuery(RelNode rel, List<Field> fields, List<Integer> charLengths) {}

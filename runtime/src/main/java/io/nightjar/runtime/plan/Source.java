package io.nightjar.runtime.plan;

import io.nightjar.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;

/** Where a plan's leaf gets its rows. Whoever runs the plan knows how to open it. */
public interface Source extends Serializable {
  List<DataType> types();
}

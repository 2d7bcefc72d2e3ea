package io.nightjar.runtime.operator.window;

import io.nightjar.runtime.vector.Vector;
import java.io.IOException;

/** One window call over one segment. It is given every page, in order. */
interface PageFunction {
  Vector evaluate(Page page) throws IOException;
}

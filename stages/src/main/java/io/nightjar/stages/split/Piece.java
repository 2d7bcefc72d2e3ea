package io.nightjar.stages.split;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * A range of one {@link Extent}.
 *
 * @param extent its position among its source's extents
 */
public record Piece(int extent, long start, long length) implements Serializable {
  public static List<Piece> whole(List<Extent> extents) {
    List<Piece> pieces = new ArrayList<>();
    for (Extent extent : extents) {
      pieces.add(new Piece(pieces.size(), 0, extent.length()));
    }
    return pieces;
  }
}

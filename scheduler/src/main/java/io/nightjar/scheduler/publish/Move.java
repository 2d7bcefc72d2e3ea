package io.nightjar.scheduler.publish;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.storage.DurableFiles;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/**
 * One rename between a fence and the outside. It can be repeated, as the fence shows whether it has
 * been made.
 *
 * @param slot the inner end, relative to the area's fence
 */
record Move(Direction direction, WorkArea area, String slot, Path outside) {
  enum Direction {
    /** Takes something out of sight, into the fence. */
    WITHDRAW,
    /** Puts something from the fence in its place. */
    PLACE
  }

  void apply(DurableFiles files, Path fence) throws IOException {
    Path inside = DurableFiles.child(fence, slot);
    if (direction == Direction.PLACE) {
      if (files.exists(inside)) {
        files.rename(inside, outside);
      }
    } else if (!files.exists(inside) && files.exists(outside)) {
      files.rename(outside, inside);
    }
  }

  JsonObject toJson() {
    return new JsonObject()
        .with("direction", direction.name())
        .with("area", area.directory().toString())
        .with("slot", slot)
        .with("outside", outside.toString());
  }

  static Move fromJson(JsonObject json) {
    return new Move(
        Direction.valueOf(json.text("direction")),
        new WorkArea(new Path(json.text("area"))),
        json.text("slot"),
        new Path(json.text("outside")));
  }
}

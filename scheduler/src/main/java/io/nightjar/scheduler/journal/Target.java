package io.nightjar.scheduler.journal;

import io.nightjar.catalog.JsonObject;

/** A table, partition or directory, and how many rows were written to it. */
public record Target(String name, String location, long rows) {
  JsonObject toJson() {
    return new JsonObject().with("name", name).with("location", location).with("rows", rows);
  }

  static Target fromJson(JsonObject json) {
    return new Target(json.text("name"), json.text("location"), json.longNumber("rows"));
  }
}

package io.nightjar.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs the JSON form of {@code io.nightjar.it.peer.PeerScript}, which describes the output. */
public final class SparkPeer {
  private SparkPeer() {}

  public static void main(String[] arguments) throws IOException {
    JsonNode script = new ObjectMapper().readTree(new File(arguments[0]));
    SparkSession.Builder builder = SparkSession.builder();
    script
        .get("settings")
        .properties()
        .forEach(setting -> builder.config(setting.getKey(), setting.getValue().asText()));
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    System.setOut(System.err);
    try (SparkSession first = builder.getOrCreate()) {
      SparkSession spark = first;
      for (JsonNode statement : script.get("statements")) {
        if (statement.asText().isEmpty()) {
          spark.sessionState().catalog().reset();
          spark = first.newSession();
          continue;
        }
        try {
          for (Row row : spark.sql(statement.asText()).collectAsList()) {
            out.println(JsonRows.format(row));
          }
        } catch (Exception e) {
          if (!script.get("keepGoing").asBoolean()) {
            throw e;
          }
          out.println("!" + String.valueOf(e.getMessage()).strip().lines().findFirst().orElse(""));
        }
        out.println();
      }
    }
  }
}

package io.nightjar.cli;

import io.nightjar.catalog.JsonObject;
import io.nightjar.scheduler.storage.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** A process that sees one detached run through, when no standby scheduler is there to do it. */
final class BackgroundScheduler {
  /** Settings may hold secrets, so they go in the environment and not on the command line. */
  private static final String SETTINGS_VARIABLE = "NIGHTJAR_DETACHED_SETTINGS";

  private BackgroundScheduler() {}

  static void start(String runId, Map<String, String> settings, Console console)
      throws IOException {
    Path launcher =
        Path.of(System.getProperty("nightjar.home", ""), "bin", "nightjar").toAbsolutePath();
    // In a session of its own, it outlives the terminal and ignores its Ctrl-C.
    ProcessBuilder process =
        new ProcessBuilder("setsid", launcher.toString(), "scheduler", "--only=" + runId)
            .directory(console.workingDirectory().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    process.environment().clear();
    process.environment().putAll(console.environment());
    process
        .environment()
        .put(SETTINGS_VARIABLE, Json.print(new JsonObject().withTexts("settings", settings)));
    process.start();
  }

  /** The settings of the command that started this process, if one did. */
  static Map<String, String> inheritedSettings(Console console) throws IOException {
    String json = console.environment().get(SETTINGS_VARIABLE);
    return json == null ? Map.of() : Json.parse(json).texts("settings");
  }
}

package io.nightjar.scheduler.journal;

import io.nightjar.catalog.JsonObject;
import io.nightjar.compiler.parse.Script;
import io.nightjar.compiler.parse.ScriptStatement;
import io.nightjar.compiler.statement.OutputDirectory;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.format.FormatSpec;
import io.nightjar.scheduler.storage.Json;
import io.nightjar.stages.graph.Fingerprint;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * All that another process needs to run a script.
 *
 * @param settings those of the command line
 * @param output where the last query's rows go, if they are not printed
 * @param workingDirectory the local directory against which relative paths are read
 * @param keepsRows whether printed rows are kept after the run, for somebody who asks again
 */
public record Submission(
    String script,
    Map<String, String> variables,
    Map<String, String> parameters,
    Map<String, String> settings,
    @Nullable OutputDirectory output,
    Mode mode,
    String workingDirectory,
    boolean keepsRows) {
  private static final int VERSION = 1;

  /** Where stages run. */
  public enum Mode {
    AUTO,
    LOCAL,
    CLUSTER
  }

  /** Parses the whole script, and refuses it if any statement is malformed. */
  public Script parse() {
    Script parsed = Script.parse(script, variables, parameters, settings);
    parsed.requireValid();
    if (output != null && parsed.statements().stream().noneMatch(ScriptStatement::isQuery)) {
      throw new UserException(
          "--output needs a query whose rows it can write; the script has none");
    }
    return parsed;
  }

  public String qualifiedWorkingDirectory() {
    return "file:" + workingDirectory;
  }

  public String variablesHash() {
    return Fingerprint.of(List.of(new TreeMap<>(variables), new TreeMap<>(parameters)));
  }

  public byte[] encode() throws IOException {
    JsonObject json =
        new JsonObject()
            .with("version", VERSION)
            .with("script", script)
            .withTexts("variables", variables)
            .withTexts("parameters", parameters)
            .withTexts("settings", settings)
            .with("mode", mode.name())
            .with("workingDirectory", workingDirectory)
            .with("keepsRows", keepsRows);
    if (output != null) {
      json.with("output", output.location())
          .with("format", output.format().name())
          .withTexts("options", output.format().options())
          .with("overwrite", output.overwrite());
    }
    return json.toBytes();
  }

  public static Submission decode(byte[] bytes) throws IOException {
    JsonObject json = JsonObject.parse(bytes);
    Json.requireVersion(json, VERSION, "A submission");
    String output = json.optionalText("output");
    return new Submission(
        json.text("script"),
        json.texts("variables"),
        json.texts("parameters"),
        json.texts("settings"),
        output == null
            ? null
            : new OutputDirectory(
                output,
                new FormatSpec(json.text("format"), json.texts("options")),
                json.flag("overwrite")),
        Mode.valueOf(json.text("mode")),
        json.text("workingDirectory"),
        json.flag("keepsRows"));
  }
}

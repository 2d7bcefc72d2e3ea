package io.nightjar.compiler.parse;

import io.nightjar.catalog.CatalogKey;
import io.nightjar.compiler.ast.Alteration;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.runtime.error.UserException;
import io.nightjar.runtime.expr.Session;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the statements so far have left for the next one. It follows from the script's text alone,
 * so a resumed run has it without running them again.
 *
 * @param variables from {@code -d}, {@code --conf} and {@code SET}, which share their names
 */
public record ScriptState(
    Bindings<String> variables,
    Map<String, String> parameters,
    Settings settings,
    String currentDatabase,
    Bindings<TemporaryView> temporaryViews) {
  private static final String HIVEVAR = "hivevar:";
  private static final Pattern PREFIX = Pattern.compile("^(hivevar|hiveconf|spark|sparkconf):");

  static ScriptState initial(
      Map<String, String> variables, Map<String, String> parameters, Map<String, String> settings) {
    ScriptState state =
        new ScriptState(
            Bindings.empty(),
            Map.copyOf(parameters),
            Settings.NONE,
            CatalogKey.DEFAULT_DATABASE,
            Bindings.empty());
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      state = state.withValue(setting.getKey(), setting.getValue());
    }
    for (Map.Entry<String, String> variable : variables.entrySet()) {
      state = state.withValue(HIVEVAR + variable.getKey(), variable.getValue());
    }
    return state;
  }

  public Session session(long startMicros, long randomSeed) {
    return new Session(
        settings.zone(), settings.ansi(), startMicros, randomSeed, settings.lastMapKeyWins());
  }

  /** The settings that are meant for the scheduler and Hadoop. */
  public Map<String, String> runSettings() {
    return settings.forRun();
  }

  /** The value of a variable or setting, by a name that may have a prefix such as hivevar. */
  public Optional<String> value(String name) {
    if (name.startsWith("env:")) {
      return Optional.ofNullable(System.getenv(name.substring("env:".length())));
    } else if (name.startsWith("system:") && !name.equals("system:")) {
      return Optional.ofNullable(System.getProperty(name.substring("system:".length())));
    }
    return name.startsWith("hiveconf:")
        ? settings.get(plain(name)).or(() -> variables.get(plain(name)))
        : variables.get(plain(name));
  }

  String variable(String name) {
    return value(name)
        .orElseThrow(
            () ->
                new UserException(
                    "The variable `"
                        + name
                        + "` is not set"
                        + Suggestions.closest(plain(name), variables.toMap().keySet())
                            .map(near -> ". Did you mean `" + near + "`?")
                            .orElse(". Give it with -d " + plain(name) + "=VALUE")));
  }

  /** The state once the statement has succeeded. */
  ScriptState after(Statement statement, ScriptState initial) {
    if (statement instanceof Statement.SetValue set) {
      return withValue(
          set.key(), set.value() != null ? set.value() : initial.value(set.key()).orElse(null));
    } else if (statement instanceof Statement.ResetAll) {
      return new ScriptState(
          initial.variables, parameters, initial.settings, currentDatabase, temporaryViews);
    } else if (statement instanceof Statement.Use use) {
      return new ScriptState(
          variables,
          parameters,
          settings,
          use.database().last().toLowerCase(Locale.ROOT),
          temporaryViews);
    } else if (statement instanceof Statement.CreateView view && view.temporary()) {
      return withNewView(view.name(), view.ifTaken(), view);
    } else if (statement instanceof Statement.CreateFileView view) {
      return withNewView(view.name(), view.ifTaken(), view);
    } else if (statement instanceof Statement.Drop drop) {
      return withView(drop.name(), null);
    } else if (statement instanceof Statement.Alter alter
        && alter.alteration() instanceof Alteration.Rename rename) {
      return temporaryView(alter.name().parts())
          .map(view -> withView(alter.name(), null).withView(rename.name(), view))
          .orElse(this);
    }
    return this;
  }

  public Optional<TemporaryView> temporaryView(List<String> name) {
    return temporaryViews.get(TemporaryView.key(name));
  }

  private ScriptState withNewView(
      Statement.ObjectName name, Statement.IfTaken ifTaken, Statement definition) {
    boolean kept = ifTaken != Statement.IfTaken.REPLACE && temporaryView(name.parts()).isPresent();
    return kept
        ? this
        : withView(name, new TemporaryView(definition, currentDatabase, temporaryViews));
  }

  private ScriptState withView(Statement.ObjectName name, @Nullable TemporaryView view) {
    return new ScriptState(
        variables,
        parameters,
        settings,
        currentDatabase,
        temporaryViews.with(TemporaryView.key(name.parts()), view));
  }

  private ScriptState withValue(String key, @Nullable String value) {
    return new ScriptState(
        variables.with(plain(key), value),
        parameters,
        key.startsWith(HIVEVAR) ? settings : settings.with(plain(key), value),
        currentDatabase,
        temporaryViews);
  }

  private static String plain(String name) {
    return PREFIX.matcher(name).replaceFirst("");
  }
}

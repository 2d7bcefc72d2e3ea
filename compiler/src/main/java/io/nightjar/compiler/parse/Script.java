package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.runtime.error.UserException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A parsed script. Parsing looks at neither the catalog nor any file. */
public record Script(List<ScriptStatement> statements) {
  /** More faults than this are not worth the time that explaining each takes. */
  private static final int MAX_FAULTS = 100;

  /**
   * Parses every statement. One that is wrong becomes {@link Statement.Invalid}.
   *
   * @param variables the values of {@code ${name}}
   * @param parameters the values of {@code :name}
   * @throws UserException if the script is too long, or a setting is refused
   */
  public static Script parse(
      String text,
      Map<String, String> variables,
      Map<String, String> parameters,
      Map<String, String> settings) {
    if (text.length() > Limits.SCRIPT_CHARACTERS) {
      throw new UserException(
          "The script is longer than "
              + Limits.SCRIPT_CHARACTERS
              + " characters. Split it, or load its rows from a file");
    }
    LineIndex script =
        new LineIndex(
            (text.startsWith("\ufeff") ? text.substring(1) : text)
                .replace("\r\n", "\n")
                .replace('\r', '\n'));
    ScriptState initial = ScriptState.initial(variables, parameters, settings);
    ScriptState state = initial;
    List<ScriptStatement> statements = new ArrayList<>();
    int room = Limits.SCRIPT_CHARACTERS;
    int faults = 0;
    for (ScriptSplitter.Piece piece : ScriptSplitter.split(script.text())) {
      Position position = script.position(piece.start());
      ScriptState before = state;
      try {
        StatementText source = StatementText.fill(script, piece, before, room);
        room -= source.text().length();
        Statement statement = Sql.statement(source);
        state = SqlException.at(position, () -> before.after(statement, initial));
        statements.add(new ScriptStatement(source.text(), position, statement, before));
      } catch (SqlException fault) {
        statements.add(
            new ScriptStatement(
                script.text().substring(piece.start(), piece.end()),
                position,
                new Statement.Invalid(fault),
                before));
        if (++faults == MAX_FAULTS) {
          break;
        }
      }
    }
    return new Script(List.copyOf(statements));
  }

  /** Throws, listing every fault, unless each statement could be read. */
  public void requireValid() {
    List<String> faults = new ArrayList<>();
    for (ScriptStatement statement : statements) {
      if (statement.statement() instanceof Statement.Invalid invalid) {
        faults.add(String.valueOf(invalid.fault().getMessage()));
      }
    }
    if (!faults.isEmpty()) {
      throw new UserException(String.join("\n", faults));
    }
  }
}

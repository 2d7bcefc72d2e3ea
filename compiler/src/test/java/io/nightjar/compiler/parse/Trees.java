package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import java.util.Map;

/** Prints syntax trees so that two spellings of a query can be compared. */
final class Trees {
  private Trees() {}

  /** The tree without its positions. */
  static String shape(Object tree) {
    return tree.toString().replaceAll("position=line \\d+, column \\d+(, )?", "");
  }

  static Script script(String text) {
    return Script.parse(text, Map.of(), Map.of(), Map.of());
  }

  static Statement statement(String text) {
    Script script = script(text);
    script.requireValid();
    return script.statements().get(0).statement();
  }

  /** The first fault of a script. */
  static SqlException fault(Script script) {
    return script.statements().stream()
        .map(ScriptStatement::statement)
        .filter(Statement.Invalid.class::isInstance)
        .map(invalid -> ((Statement.Invalid) invalid).fault())
        .findFirst()
        .orElseThrow();
  }
}

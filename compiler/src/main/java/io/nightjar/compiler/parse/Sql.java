package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Expression;
import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Query;
import io.nightjar.compiler.ast.Report;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Statement;
import io.nightjar.compiler.grammar.SqlParser;
import io.nightjar.runtime.type.DataType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses one piece of SQL that has no variables left in it. */
public final class Sql {
  /** The value of a SET is the rest of the statement, whatever it holds. */
  private static final Pattern SET =
      Pattern.compile("(?is)(set|reset)(?:\\s++(?:`([^`]++)`|([^\\s=]++))\\s*+(?:=(.*))?)?");

  private static final Pattern SET_VARIABLE = Pattern.compile("(?i)set\\s+var(iable)?\\s+[^=\\s]");

  private Sql() {}

  public static Query query(String text) {
    StatementText source = StatementText.of(text);
    return new QueryBuilder(new TreeReader(source))
        .query(TreeParser.parse(source, Tokenizer.tokenize(source), SqlParser::wholeQuery).query());
  }

  public static Expression expression(String text) {
    StatementText source = StatementText.of(text);
    return new QueryBuilder(new TreeReader(source))
        .expressions()
        .expression(
            TreeParser.parse(source, Tokenizer.tokenize(source), SqlParser::wholeExpression)
                .expression());
  }

  /** A type, or the fields of a struct as in {@code id INT, tags ARRAY<STRING>}. */
  public static DataType schema(String text) {
    StatementText source = StatementText.of(text);
    SqlParser.WholeSchemaContext tree =
        TreeParser.parse(source, Tokenizer.tokenize(source), SqlParser::wholeSchema);
    TypeBuilder types = new TypeBuilder(new TreeReader(source));
    return tree.dataType() != null ? types.type(tree.dataType()) : types.struct(tree.structField());
  }

  static Statement statement(StatementText source) {
    Matcher set = SET.matcher(source.text());
    if (set.matches()) {
      return setting(set, source.position(0));
    } else if (SET_VARIABLE.matcher(source.text()).lookingAt()) {
      throw SqlException.unsupported(source.position(0), "SET VARIABLE");
    }
    return new StatementBuilder(new TreeReader(source))
        .visit(
            TreeParser.parse(source, Tokenizer.tokenize(source), SqlParser::wholeStatement)
                .statement());
  }

  private static Statement setting(Matcher set, Position position) {
    String key = set.group(2) != null ? set.group(2) : set.group(3);
    String value = set.group(4);
    if (set.group(1).equalsIgnoreCase("reset")) {
      if (value != null) {
        throw new SqlException(position, "RESET takes no value");
      }
      return key == null ? new Statement.ResetAll() : new Statement.SetValue(key, null);
    } else if (key == null || value == null) {
      return new Statement.Show(new Report.SettingValues("-v".equals(key) ? null : key));
    }
    return new Statement.SetValue(key, value.strip().replaceFirst("^`([^`]*)`$", "$1"));
  }
}

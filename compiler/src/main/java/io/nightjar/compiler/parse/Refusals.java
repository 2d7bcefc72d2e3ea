package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.SqlException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Names the sound Spark and Hive SQL that is not run here. It is asked once parsing has failed. */
final class Refusals {
  /** How many tokens on each side of a fault are searched for a known construct. */
  private static final int CONTEXT = 3;

  private static final int LEADING_TOKENS = 8;

  private static final Pattern STATEMENTS =
      Pattern.compile(
          "(MERGE|UPDATE|DELETE|GRANT|REVOKE|DECLARE|BEGIN|COMMIT|ROLLBACK|CALL|IMPORT|EXPORT|DFS|SOURCE|OPTIMIZE|VACUUM|MAP|REDUCE"
              + "|START TRANSACTION|EXECUTE IMMEDIATE|COMMENT ON|REPLACE TABLE|(UN)?LOCK \\w+"
              + "|(ADD|LIST) (JAR|FILE|ARCHIVE)S?|SHOW (TABLE EXTENDED|CATALOGS|CURRENT|LOCKS|GRANT|ROLES|INDEXES|TRANSACTIONS)"
              + "|(CREATE( OR REPLACE)?|DROP|ALTER)( TEMPORARY| TEMP)? (FUNCTION|MACRO|INDEX|ROLE|PROCEDURE|VAR(IABLE)?|MATERIALIZED VIEW)"
              + "|(DESC|DESCRIBE|REFRESH|RELOAD) FUNCTION) ");

  private static final Pattern CONSTRUCTS =
      Pattern.compile(
          " (COLLATE|COLLATION|SKEWED BY|STORED BY|CLUSTER BY(?= \\()|REPLACE WHERE|GENERATED|MATCH_RECOGNIZE|CONNECT BY"
              + "|(VERSION|TIMESTAMP|SYSTEM_TIME|SYSTEM_VERSION) AS OF|AT TIME ZONE|FETCH (FIRST|NEXT)|SIMILAR TO"
              + "|(RENAME|DROP|REPLACE) COLUMNS?|SET (SERDE|FILEFORMAT)|EXCHANGE PARTITION|CONCATENATE|TOUCH|ADD CONSTRAINT"
              + "|EXCLUDE (CURRENT ROW|GROUP|TIES)|GROUPS BETWEEN|UNIONTYPE|ASOF|BIN BY|NEAREST|MAX RECURSION|WITH SCHEMA|AS JSON|AS SERDE|IDENTIFIER(?= \\()|GEOGRAPHY|GEOMETRY|ZONE INTERVAL) ");

  private Refusals() {}

  static Optional<SqlException> ofConstruct(StatementText source, List<Token> tokens, int fault) {
    Matcher statement = STATEMENTS.matcher(words(tokens, 0, LEADING_TOKENS).stripLeading());
    if (statement.lookingAt()) {
      return Optional.of(
          SqlException.unsupported(
              source.position(tokens.get(0).getStartIndex()), statement.group(1)));
    }
    String near = words(tokens, fault - CONTEXT, fault + CONTEXT);
    Matcher construct = CONSTRUCTS.matcher(near);
    String name = construct.find() ? construct.group(1) : symbolic(near, words(tokens, 0, fault));
    return Optional.ofNullable(name)
        .map(
            found ->
                SqlException.unsupported(
                    source.position(tokens.get(fault).getStartIndex()), found));
  }

  private static @Nullable String symbolic(String near, String before) {
    if (near.contains(" | > ")) {
      return "The pipe operator |>";
    } else if (near.contains(" = > ")) {
      return "Passing an argument by name";
    } else if (near.contains(" TIME '")) {
      return "The type TIME";
    } else if (near.contains(" ? ")) {
      return "A parameter without a name";
    } else if (before.contains(" SELECT TRANSFORM ( ")
        && (near.contains(" USING ") || near.contains(" ROW FORMAT "))) {
      return "TRANSFORM with a script";
    }
    return null;
  }

  private static String words(List<Token> tokens, int from, int to) {
    return tokens.subList(Math.max(0, from), Math.min(tokens.size(), to)).stream()
        .map(token -> token.getText().toUpperCase(Locale.ROOT))
        .collect(Collectors.joining(" ", " ", " "));
  }
}

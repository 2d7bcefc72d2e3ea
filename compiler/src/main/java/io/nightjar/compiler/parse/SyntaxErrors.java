package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.ast.Suggestions;
import io.nightjar.compiler.grammar.SqlParser;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;

/** Says in a few words why a statement could not be read, by trying small repairs on it. */
final class SyntaxErrors {
  /** A misspelt keyword is often read as a name or an alias, so the fault shows a little later. */
  private static final int TOKENS_LOOKED_BACK = 3;

  private static final int KEYWORDS_TRIED = 3;
  private static final int LONGEST_QUOTED = 40;

  private final StatementText source;
  private final List<Token> tokens;
  private final ToIntFunction<List<Token>> reach;

  /** The function tells how many tokens of a list the parser can read. */
  SyntaxErrors(StatementText source, List<Token> tokens, ToIntFunction<List<Token>> reach) {
    this.source = source;
    this.tokens = tokens;
    this.reach = reach;
  }

  SqlException explain(RecognitionException fault) {
    int at = fault.getOffendingToken().getTokenIndex();
    return Refusals.ofConstruct(source, tokens, at)
        .or(() -> misspeltKeyword(at))
        .or(() -> punctuation(at))
        .orElseGet(() -> unexpected(at));
  }

  private Optional<SqlException> misspeltKeyword(int at) {
    SqlException best = null;
    int furthest = at + 1;
    for (int index = at; index >= Math.max(0, at - TOKENS_LOOKED_BACK); index--) {
      String word = tokens.get(index).getText();
      if (tokens.get(index).getType() != SqlParser.WORD || word.length() < 3) {
        continue;
      }
      for (String keyword : nearKeywords(word)) {
        int reached =
            reachWith(index, index + 1, Tokenizer.KEYWORDS.getOrDefault(keyword, SqlParser.WORD));
        if (reached > furthest) {
          furthest = reached;
          best = error(index, "Unexpected `" + word + "`. Did you mean `" + keyword + "`?");
        }
      }
    }
    return Optional.ofNullable(best);
  }

  private static List<String> nearKeywords(String word) {
    Set<String> remaining = new HashSet<>(Tokenizer.KEYWORDS.keySet());
    List<String> near = new ArrayList<>();
    for (int tried = 0; tried < KEYWORDS_TRIED; tried++) {
      Suggestions.closest(word, remaining).filter(remaining::remove).ifPresent(near::add);
    }
    return near;
  }

  private Optional<SqlException> punctuation(int at) {
    Token token = tokens.get(at);
    if (at > 0 && tokens.get(at - 1).getType() == SqlParser.COMMA && reachWith(at - 1, at) > at) {
      return Optional.of(error(at - 1, "Nothing follows this comma. Remove it"));
    }
    if (token.getType() == Token.EOF) {
      Deque<Integer> open = new ArrayDeque<>();
      for (int index = 0; index < at; index++) {
        if (tokens.get(index).getType() == SqlParser.OPEN) {
          open.push(index);
        } else if (tokens.get(index).getType() == SqlParser.CLOSE) {
          open.poll();
        }
      }
      return Optional.ofNullable(open.peek())
          .map(index -> error(index, "This parenthesis is never closed"));
    }
    for (int index = at; index > 0 && index >= at - 1; index--) {
      if (position(index).column() == 1
          && reach.applyAsInt(tokens.subList(index, tokens.size())) > 3
          && reachWith(index, tokens.size(), Token.EOF) == Integer.MAX_VALUE) {
        return Optional.of(
            error(index, "Unexpected " + quoted(index) + ". Is a semicolon missing before it?"));
      }
    }
    if (reachWith(at, at, SqlParser.COMMA) > at + 2) {
      return Optional.of(error(at, "Unexpected " + quoted(at) + ". Is a comma missing before it?"));
    }
    return Optional.empty();
  }

  private SqlException unexpected(int at) {
    Token token = tokens.get(at);
    if (token.getType() == Token.EOF) {
      return error(
          at,
          at == 0
              ? "The statement is empty"
              : "The statement ends too early, after " + quoted(at - 1));
    }
    if (at == 0) {
      return error(at, "No statement starts with " + quoted(at));
    }
    boolean keyword = token.getType() < SqlParser.WORD;
    boolean asName = keyword && reachWith(at, at + 1, SqlParser.WORD) == Integer.MAX_VALUE;
    return error(
        at,
        "Unexpected "
            + quoted(at)
            + " after "
            + quoted(at - 1)
            + (asName ? ". To use it as a name, put it in backticks" : ""));
  }

  /** The parser's reach when a range of the tokens is replaced by tokens of these types. */
  private int reachWith(int from, int to, int... types) {
    List<Token> repaired = new ArrayList<>(tokens.subList(0, from));
    for (int type : types) {
      CommonToken token = new CommonToken(tokens.get(from));
      token.setType(type);
      repaired.add(token);
    }
    repaired.addAll(tokens.subList(to, tokens.size()));
    return reach.applyAsInt(repaired);
  }

  private String quoted(int index) {
    String text = tokens.get(index).getText();
    return "`"
        + (text.length() > LONGEST_QUOTED ? text.substring(0, LONGEST_QUOTED) + "..." : text)
        + "`";
  }

  private Position position(int index) {
    return source.position(tokens.get(index).getStartIndex());
  }

  private SqlException error(int index, String reason) {
    return new SqlException(position(index), reason);
  }
}

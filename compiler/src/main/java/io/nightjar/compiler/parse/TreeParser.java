package io.nightjar.compiler.parse;

import io.nightjar.compiler.grammar.SqlParser;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** The generated parser, made to stop at the first fault and at the limit of nesting. */
final class TreeParser extends SqlParser {
  private final StatementText source;
  private int nesting;

  private TreeParser(StatementText source, List<Token> tokens, PredictionMode mode) {
    super(new CommonTokenStream(new ListTokenSource(tokens)));
    this.source = source;
    removeErrorListeners();
    setErrorHandler(
        new BailErrorStrategy() {
          @Override
          public void reportError(Parser parser, RecognitionException fault) {
            // The base class would only build a message that nobody sees.
          }
        });
    getInterpreter().setPredictionMode(mode);
  }

  /** Reads the tokens with one of the grammar's rules. */
  static <T> T parse(StatementText source, List<Token> tokens, Function<SqlParser, T> rule) {
    try {
      return rule.apply(new TreeParser(source, tokens, PredictionMode.SLL));
    } catch (ParseCancellationException quickFailure) {
      // The quick prediction ignores the enclosing rules, which a few sound statements need.
      try {
        return rule.apply(new TreeParser(source, tokens, PredictionMode.LL));
      } catch (ParseCancellationException failure) {
        throw new SyntaxErrors(source, tokens, other -> reach(source, other, rule))
            .explain(cause(failure));
      }
    }
  }

  /** How many of the tokens can be read before a fault. */
  private static int reach(StatementText source, List<Token> tokens, Function<SqlParser, ?> rule) {
    try {
      Objects.requireNonNull(rule.apply(new TreeParser(source, tokens, PredictionMode.SLL)));
      return Integer.MAX_VALUE;
    } catch (ParseCancellationException failure) {
      return cause(failure).getOffendingToken().getTokenIndex();
    }
  }

  private static RecognitionException cause(ParseCancellationException failure) {
    return (RecognitionException) Objects.requireNonNull(failure.getCause());
  }

  @Override
  public void enterRule(ParserRuleContext context, int state, int rule) {
    // The outermost statement and expression are not nested in anything.
    if (nests(context) && ++nesting > Limits.NESTING + 2) {
      throw Limits.tooDeep(source.position(getCurrentToken().getStartIndex()));
    }
    super.enterRule(context, state, rule);
  }

  @Override
  public void exitRule() {
    if (nests(getContext())) {
      nesting--;
    }
    super.exitRule();
  }

  private static boolean nests(ParserRuleContext context) {
    int rule = context.getRuleIndex();
    return rule == RULE_expression || rule == RULE_dataType || rule == RULE_statement;
  }
}

package io.nightjar.compiler.parse;

import io.nightjar.compiler.ast.Position;
import io.nightjar.compiler.ast.Relation;
import io.nightjar.compiler.ast.SqlException;
import io.nightjar.compiler.grammar.SqlParser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads the leaves of one statement's parse tree, and keeps the built tree within its limit. */
final class TreeReader {
  private final StatementText source;
  private int chained;
  private int fileNameCalls;

  TreeReader(StatementText source) {
    this.source = source;
  }

  Position position(Token token) {
    return source.position(token.getStartIndex());
  }

  Position position(ParserRuleContext node) {
    return position(node.getStart());
  }

  SqlException error(ParserRuleContext node, String reason) {
    return new SqlException(position(node), reason);
  }

  SqlException unsupported(ParserRuleContext node, String construct) {
    return SqlException.unsupported(position(node), construct);
  }

  Hints hints(SqlParser.SelectClauseContext node) {
    return new Hints(source, node.getStart().getStopIndex() + 1);
  }

  void noteCall(String function) {
    if (function.equals(Relation.WithFileNames.FUNCTION)) {
      fileNameCalls++;
    }
  }

  /** How many calls of {@code input_file_name()} have been read so far. */
  int fileNameCalls() {
    return fileNameCalls;
  }

  /** The SQL of a node. */
  String sql(ParserRuleContext node) {
    return source
        .text()
        .substring(node.getStart().getStartIndex(), node.getStop().getStopIndex() + 1);
  }

  /** Builds a chain in which each link holds the one before, as {@code a + b + c} does. */
  <T> T chain(ParserRuleContext node, int links, Supplier<T> builder) {
    chained += links;
    if (chained > Limits.CHAIN) {
      throw error(
          node,
          "This chains more than "
              + Limits.CHAIN
              + " operators or joins. Move a part of it into a view or a WITH clause");
    }
    T built = builder.get();
    chained -= links;
    return built;
  }

  /** A name of one word, without its backticks. */
  static String word(ParserRuleContext node) {
    String text = node.getStart().getText();
    return node.getStart().getType() == SqlParser.QUOTED_WORD
        ? text.substring(1, text.length() - 1).replace("``", "`")
        : text;
  }

  /** The words of a list or a qualified name, which may be absent. */
  static List<String> words(@Nullable ParserRuleContext node) {
    return node == null
        ? List.of()
        : map(node.getRuleContexts(ParserRuleContext.class), TreeReader::word);
  }

  static String string(SqlParser.StringContext node) {
    StringBuilder text = new StringBuilder();
    for (TerminalNode part : node.STRING()) {
      text.append(Literals.string(part.getText()));
    }
    return text.toString();
  }

  int integer(Token token) {
    try {
      return Integer.parseInt(token.getText());
    } catch (NumberFormatException e) {
      throw new SqlException(position(token), "A whole number of at most 9 digits is needed here");
    }
  }

  // Streams would cost several stack frames for each level of nesting.
  static <N, T> List<T> map(List<? extends N> nodes, Function<N, T> builder) {
    List<T> built = new ArrayList<>(nodes.size());
    for (N node : nodes) {
      built.add(builder.apply(node));
    }
    return Collections.unmodifiableList(built);
  }
}

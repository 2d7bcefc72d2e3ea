package io.nightjar.compiler.ast;

/**
 * A place in SQL text.
 *
 * @param text the whole script or view definition
 * @param line from 1
 * @param column from 1, in code points
 */
public record Position(String text, int line, int column) {
  @Override
  public String toString() {
    return "line " + line + ", column " + column;
  }
}

package io.nightjar.compiler.algebra;

import java.util.IdentityHashMap;
import org.apache.calcite.rel.RelNode;

/**
 * A pass over a tree of relations that visits each persisted relation once, however often it is
 * read.
 */
public abstract class Rewriter {
  private final IdentityHashMap<RelNode, RelNode> persisted = new IdentityHashMap<>();

  /** A relation with the same columns and rows. */
  public final RelNode rewrite(RelNode relation) {
    if (!(relation instanceof PersistRel)) {
      return visit(relation);
    }
    RelNode rewritten = persisted.get(relation);
    if (rewritten == null) {
      rewritten = visitPersisted(relation);
      persisted.put(relation, rewritten);
    }
    return rewritten;
  }

  protected abstract RelNode visit(RelNode relation);

  protected RelNode visitPersisted(RelNode relation) {
    return rewriteInputs(relation);
  }

  protected final RelNode rewriteInputs(RelNode relation) {
    return Relations.mapInputs(relation, this::rewrite);
  }
}

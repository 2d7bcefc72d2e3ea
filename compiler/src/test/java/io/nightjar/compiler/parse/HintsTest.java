package io.nightjar.compiler.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.nightjar.compiler.ast.Layout;
import io.nightjar.compiler.ast.QueryBody;
import io.nightjar.compiler.ast.Relation;
import java.util.List;
import org.junit.jupiter.api.Test;

class HintsTest {
  private static QueryBody.Select select(String hints) {
    return (QueryBody.Select)
        Sql.query("SELECT " + hints + " a FROM db.big JOIN small s JOIN (SELECT 1) q").body();
  }

  @Test
  void readsHowRowsAreToBeDivided() {
    assertThat(select("/* note */ /*+ BROADCAST(s), coalesce( 1 ) */").layout())
        .isEqualTo(new Layout(1, List.of()));
    assertThat(
            Trees.shape(select("/*+ REPARTITION(8, a, `s`.b) */ /*+ REPARTITION(2) */").layout()))
        .isEqualTo("Layout[tasks=8, keys=[Name[parts=[a]], Name[parts=[s, b]]]]");
  }

  @Test
  void passesOverOtherCommentsAndHints() {
    assertThat(
            Trees.shape(
                select(
                    "/* COALESCE(1) */ /*+ STREAMTABLE(s), COALESCE(64), BROADCAST(nobody), REPARTITION() ( */")))
        .isEqualTo(Trees.shape(select("")));
  }

  @Test
  void marksRelationsByNameOrAlias() {
    Relation.Joined outer =
        (Relation.Joined) select("/*+ MAPJOIN(Q, small) MERGE(db.big) */").from();
    Relation.Joined inner = (Relation.Joined) outer.left();
    assertThat(List.of(inner.left(), inner.right(), outer.right()))
        .map(relation -> ((Relation.Hinted) relation).broadcast())
        .containsExactly(false, true, true);
  }
}

package io.nightjar.compiler.plan;

import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.compiler.cost.TableFiles;
import io.nightjar.runtime.expr.Session;

/** What the passes over one query share. */
record PlanningContext(
    Session session, Resources resources, TableFiles files, Estimator estimator, CostModel costs) {
  static PlanningContext of(Session session, Resources resources) {
    TableFiles files = new TableFiles(session);
    return new PlanningContext(
        session,
        resources,
        files,
        new Estimator(files),
        new CostModel(
            resources.coefficients(), resources.broadcastBytes(), resources.clusterBytes()));
  }
}

package io.nightjar.compiler.plan;

import io.nightjar.compiler.cost.CostModel;
import io.nightjar.compiler.cost.Estimator;
import io.nightjar.compiler.cost.Experience;
import io.nightjar.compiler.cost.TableFiles;
import io.nightjar.runtime.expr.Session;

/** What the passes over one query share. */
record PlanningContext(
    Session session, Resources resources, TableFiles files, Estimator estimator, CostModel costs) {
  static PlanningContext of(Session session, Resources resources, Experience experience) {
    TableFiles files = new TableFiles(session, experience);
    return new PlanningContext(
        session,
        resources,
        files,
        new Estimator(files, experience),
        new CostModel(
            resources.coefficients(), resources.broadcastBytes(), resources.clusterBytes()));
  }
}
